#include "controllers/rope_path.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace feelbench {

double length_in(LengthMetric metric, Vec2 way_m) {
  return metric == LengthMetric::euclidean ? length(way_m) : std::abs(way_m.x) + std::abs(way_m.y);
}

RopePath::RopePath(std::span<const Solid> solids, Vec2 hook_m, Vec2 player_m, LengthMetric metric)
    : solids_(solids), metric_(metric), ends_m_{hook_m, player_m} {
  for (std::size_t solid = 0; solid < solids.size(); ++solid) {
    for (std::size_t corner = 1; corner <= solids[solid].corners_m.size(); ++corner) {
      if (const Horn horn = horn_of({solid, corner}); cross(horn.on_m, horn.back_m) > kOnLineM2) {
        horns_.push_back(horn);
        owners_.push_back({solid, corner});
      }
    }
    first_horns_.push_back(horns_.size());
  }
}

RopePath::Horn RopePath::horn_of(HornOwner owner) const {
  const Solid& solid = solids_[owner.solid];
  const Vec2 at_m = solid.corner_m(owner.corner);
  return {at_m, solid.corner_m(owner.corner - 1) - at_m, solid.corner_m(owner.corner + 1) - at_m};
}

Vec2 RopePath::point_from(End end, std::size_t bends_in) const {
  if (bends_in >= bends_.size()) {
    return ends_m_[1 - end];
  }
  return bends_[end == kHook ? bends_in : bends_.size() - 1 - bends_in].at_m;
}

/// The rope sweeps a triangle. A corner in that catches it only if the solid lies ahead of the
/// rope, which is what keeps a corner that has just let go from catching it again.
std::optional<RopePath::Catch> RopePath::swept_catch(Vec2 pivot_m, Vec2 from_m, Vec2 to_m) const {
  const double side = cross(from_m - pivot_m, to_m - pivot_m) > 0 ? 1 : -1;
  std::optional<Catch> first;
  for (const Horn& horn : horns_) {
    const auto& [at_m, back_m, on_m] = horn;
    const Vec2 out_m = at_m - pivot_m;
    const double ahead_m2 = side * cross(from_m - pivot_m, out_m);
    const double passed_m2 = side * cross(out_m, to_m - pivot_m);
    if (passed_m2 <= 0 || ahead_m2 < -kOnLineM2 || side * cross(out_m, back_m) < -kOnLineM2 ||
        side * cross(out_m, on_m) < -kOnLineM2) {
      continue;
    }
    const double share = ahead_m2 > 0 ? ahead_m2 / (ahead_m2 + passed_m2) : 0;
    const Vec2 end_m = from_m + (to_m - from_m) * share;
    if (dot(out_m, end_m - at_m) > 0 && (!first || share < first->share)) {
      first = {share, at_m, side, static_cast<std::size_t>(&horn - horns_.data())};
      if (wrapping == Wrapping::unordered) {
        break;
      }
    }
  }
  return first;
}

/// The corner of a cut solid that is nearest to where the rope was.
std::optional<RopePath::Catch> RopePath::sampled_catch(Vec2 pivot_m, Vec2 from_m, Vec2 to_m) const {
  constexpr double kCutM = 1e-6;
  const double side = cross(from_m - pivot_m, to_m - pivot_m) > 0 ? 1 : -1;
  std::optional<Catch> nearest;
  double nearest_rad = std::numeric_limits<double>::infinity();
  for (const Solid& solid : solids_) {
    if (solid.depth_m(pivot_m, to_m) < kCutM) {
      continue;
    }
    for (const Vec2 at_m : solid.corners_m) {
      const Vec2 out_m = at_m - pivot_m;
      const double angle_rad =
          std::atan2(side * cross(to_m - pivot_m, out_m), dot(to_m - pivot_m, out_m));
      if (out_m != Vec2{} && angle_rad < std::min(0.0, nearest_rad)) {
        nearest = {1, at_m, side};
        nearest_rad = angle_rad;
      }
    }
  }
  if (nearest) {
    const auto gap_m = [&](const Horn& it) { return length(it.at_m - nearest->at_m); };
    nearest->horn = std::ranges::min_element(horns_, {}, gap_m) - horns_.begin();
  }
  return nearest;
}

/// When the rope comes straight at its outer bend.
std::optional<double> RopePath::release_share(End end, Vec2 to_m) const {
  if (bends_.empty()) {
    return std::nullopt;
  }
  const Vec2 pivot = pivot_m(end);
  const Vec2 inner_m = pivot - point_from(end, 1);
  const double side = end == kPlayer ? bends_.back().side : -bends_.front().side;
  const double bent_m2 = std::max(0.0, side * cross(inner_m, ends_m_[end] - pivot));
  const double then_m2 = side * cross(inner_m, to_m - pivot);
  if (then_m2 >= 0) {
    return std::nullopt;
  }
  // The end can also cross that line behind the bend, where it is about to wrap further.
  const double share = bent_m2 / (bent_m2 - then_m2);
  const Vec2 crossing_m = ends_m_[end] + (to_m - ends_m_[end]) * share;
  return dot(inner_m, crossing_m - pivot) >= 0 ? std::optional(share) : std::nullopt;
}

void RopePath::add_bend(End end, const Catch& caught) {
  const double gap_m = length_in(metric_, caught.at_m - pivot_m(end));
  if (end == kPlayer) {
    bends_.push_back({caught.at_m, caught.side, bends_.empty() ? 0 : bends_.back().along_m + gap_m,
                      caught.horn});
  } else {
    bends_.push_front({caught.at_m, -caught.side,
                       bends_.empty() ? 0 : bends_.front().along_m - gap_m, caught.horn});
  }
}

int RopePath::move(End end, Vec2 to_m) {
  // A straight move meets each corner once. A faulty way of wrapping could go round for ever.
  std::size_t wraps_left = horns_.size();
  int events = 0;
  for (Vec2& at_m = ends_m_[end];; ++events) {
    const std::optional<Catch> caught = wrapping == Wrapping::sampled
                                            ? sampled_catch(pivot_m(end), at_m, to_m)
                                            : swept_catch(pivot_m(end), at_m, to_m);
    const std::optional<double> released = release_share(end, to_m);
    if (caught && wraps_left > 0 && (!released || caught->share < *released)) {
      --wraps_left;
      add_bend(end, *caught);
      at_m = wrapping == Wrapping::sampled ? at_m : at_m + (to_m - at_m) * caught->share;
    } else if (released) {
      end == kPlayer ? bends_.pop_back() : bends_.pop_front();
      at_m = at_m + (to_m - at_m) * *released;
    } else {
      break;
    }
  }
  ends_m_[end] = to_m;
  return events;
}

double RopePath::length_m(const std::array<Vec2, 2>& ends_m) const {
  if (bends_.empty()) {
    return length_in(metric_, ends_m[kPlayer] - ends_m[kHook]);
  }
  return length_in(metric_, ends_m[kHook] - bends_.front().at_m) + bends_.back().along_m -
         bends_.front().along_m + length_in(metric_, ends_m[kPlayer] - bends_.back().at_m);
}

std::vector<Vec2> RopePath::points_m() const {
  std::vector<Vec2> points;
  points.reserve(bends_.size() + 2);
  points.push_back(ends_m_[kHook]);
  for (const Bend& bend : bends_) {
    points.push_back(bend.at_m);
  }
  points.push_back(ends_m_[kPlayer]);
  return points;
}

}  // namespace feelbench
