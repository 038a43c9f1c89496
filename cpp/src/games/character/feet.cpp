#include "games/character/feet.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench::character {
namespace {

/// In half widths. The outer feet stand in from the sides, so that a wall is not taken for a floor.
constexpr double kStance = 0.96;

/// How far a foot can see below the sole, and above it.
constexpr double kLegM = 1.2;
constexpr double kShinM = 0.3;

}  // namespace

Foothold Foothold::on(const Contact& floor) {
  const Vec2 along{floor.normal.y, -floor.normal.x};
  return {.body = floor.a, .rightwards = along, .leftwards = along, .is_probed = false};
}

Feet::Feet(const Figure& figure, const BodyState& state, const FootingTuning& tuning)
    : angle_rad_(tuning.lock_rotation ? state.angle_rad
                                      : std::remainder(state.angle_rad, kTurnRad / 4)),
      stance_m_(kStance * (figure.build.size_m.x / 2)),
      to_sole_m_(figure.build.size_m.y / 2),
      feet_{{{-stance_m_}, {0}, {stance_m_}}} {
  const Vec2 along = heading(angle_rad_);
  const Vec2 sole_m = state.position_m + Vec2{along.y, -along.x} * to_sole_m_;
  const double floor_normal_y = tuning.floor_normal_y();
  for (Foot& foot : feet_) {
    const Vec2 at_m = sole_m + along * foot.side_m;
    const auto hit = figure.probe(at_m + Vec2{0, kShinM}, {0, -kShinM - kLegM});
    if (hit && hit->normal.y >= floor_normal_y) {
      foot.gap_m = at_m.y - hit->point_m.y;
      foot.slope_rad = std::atan2(-hit->normal.x, hit->normal.y);
      foot.ground = hit->body;
    }
  }
}

const Feet::Foot& Feet::nearest() const {
  return *std::ranges::min_element(feet_, {}, &Foot::gap_m);
}

/// Ground that bends down between two feet has a peak where their slopes meet.
std::optional<double> Feet::peak_gap_m() const {
  constexpr double kLeastBendRad = radians(3);
  for (std::size_t i = 1; i < feet_.size(); ++i) {
    const Foot& left = feet_.at(i - 1);
    const Foot& right = feet_.at(i);
    if (std::isfinite(left.gap_m + right.gap_m) &&
        left.slope_rad > right.slope_rad + kLeastBendRad) {
      const Vec2 apart_m = heading(angle_rad_) * stance_m_;
      const double by_left_m = left.gap_m + apart_m.y - apart_m.x * std::tan(left.slope_rad);
      const double by_right_m = right.gap_m - apart_m.y + apart_m.x * std::tan(right.slope_rad);
      const double share =
          (by_right_m - left.gap_m) / (by_right_m - left.gap_m + right.gap_m - by_left_m);
      return std::lerp(left.gap_m, by_left_m, std::clamp(share, 0.0, 1.0));
    }
  }
  return std::nullopt;
}

double Feet::gap_m() const {
  return std::min(nearest().gap_m, peak_gap_m().value_or(nearest().gap_m));
}

double Feet::incline_rad(const FootingTuning& tuning) const {
  constexpr double kSlackRad = radians(3);
  const Foot& left = feet_.front();
  const Foot& right = feet_.back();
  const Vec2 stance_m = heading(angle_rad_) * (2 * stance_m_);
  const double rise_m = stance_m.y + std::min(left.gap_m, kLegM) - std::min(right.gap_m, kLegM);
  const double chord_rad = std::atan2(rise_m, stance_m.x);
  // Across a bend, the line between the feet is no steeper than both sides. Across an edge it is.
  const bool spans_bend = std::isfinite(left.gap_m + right.gap_m) &&
                          chord_rad > std::min(left.slope_rad, right.slope_rad) - kSlackRad &&
                          chord_rad < std::max(left.slope_rad, right.slope_rad) + kSlackRad;
  const double most_rad = radians(tuning.max_slope_deg);
  return std::clamp(spans_bend || !tuning.edge_grip ? chord_rad : nearest().slope_rad, -most_rad,
                    most_rad);
}

void Feet::turn(double by_rad) {
  const Vec2 change = heading(angle_rad_ + by_rad) - heading(angle_rad_);
  angle_rad_ += by_rad;
  for (Foot& foot : feet_) {
    const Vec2 moved_m = change * foot.side_m + Vec2{change.y, -change.x} * to_sole_m_;
    foot.gap_m += moved_m.y - moved_m.x * std::tan(foot.slope_rad);
  }
}

Foothold Feet::foothold(std::span<const BodyId> slippery) const {
  constexpr double kBearingM = 0.1;  // A foot this near to the lowest one shares the weight.
  const Foot& lowest = nearest();
  double highest_rad = lowest.slope_rad;
  double lowest_rad = lowest.slope_rad;
  bool is_slippery = true;
  for (const Foot& foot : feet_) {
    if (foot.gap_m < lowest.gap_m + kBearingM) {
      highest_rad = std::max(highest_rad, foot.slope_rad);
      lowest_rad = std::min(lowest_rad, foot.slope_rad);
      is_slippery = is_slippery && std::ranges::count(slippery, foot.ground) > 0;
    }
  }
  if (peak_gap_m()) {
    highest_rad = lowest_rad = angle_rad_;  // The sole itself slides over it.
  }
  return {lowest.ground, gap_m(), heading(highest_rad), heading(lowest_rad), is_slippery};
}

}  // namespace feelbench::character
