#include "physics/convex.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "physics/geometry.hpp"

namespace feelbench {
namespace {

/// Appends the pieces of a shape that lies at `pose` on its body.
struct Cutter {
  void operator()(const Circle& circle) const { add(Convex::Kind::circle, {{}}, circle.radius_m); }
  void operator()(const Box& box) const { add(Convex::Kind::box, corners_of(box, {})); }
  void operator()(const Polygon& it) const { add(Convex::Kind::polygon, anticlockwise(it)); }

  void operator()(const Capsule& capsule) const {
    constexpr double kRoundM = 0.005;
    const double half_m = (capsule.size_m.y - capsule.size_m.x) / 2;
    if (half_m < kRoundM / 2) {
      (*this)(Circle{capsule.size_m.x / 2});
    } else {
      add(Convex::Kind::capsule, {{0, -half_m}, {0, half_m}}, capsule.size_m.x / 2);
    }
  }

  /// An open end is a square corner, round which the ground falls away.
  void operator()(const Chain& chain) const {
    const std::vector<Vec2>& points_m = chain.points_m;
    const std::size_t last = points_m.size() - 1;
    const bool is_loop = points_m.front() == points_m.back();
    for (std::size_t i = 0; i < last; ++i) {
      const Vec2 from_m = points_m[i];
      const Vec2 to_m = points_m[i + 1];
      const Vec2 normal = left_of(to_m - from_m);
      const Vec2 first_m = is_loop ? points_m[last - 1] : from_m - normal;
      const Vec2 last_m = is_loop ? points_m[1] : to_m - normal;
      add_edge({i > 0 ? points_m[i - 1] : first_m, from_m, to_m,
                i + 1 < last ? points_m[i + 2] : last_m},
               is_loop);
    }
  }

  void add_edge(const std::array<Vec2, 4>& points_m, bool is_loop) const {
    const auto [before_m, from_m, to_m, after_m] = points_m;
    const int count = static_cast<int>(std::ceil(length(to_m - from_m) / kLongestEdgeM));
    const Vec2 stride_m = (to_m - from_m) / count;
    for (int i = 0; i < count; ++i) {
      const Vec2 start_m = from_m + stride_m * i;
      const Vec2 end_m = i + 1 == count ? to_m : from_m + stride_m * (i + 1);
      add(Convex::Kind::edge, {start_m, end_m});
      pieces->back().before_m = to_world(pose, i == 0 ? before_m : from_m);
      pieces->back().after_m = to_world(pose, i + 1 == count ? after_m : to_m);
      pieces->back().is_of_loop = is_loop;
    }
  }

  void add(Convex::Kind kind, std::vector<Vec2> core_m, double radius_m = 0) const {
    double reach_m = 0;
    for (Vec2& point_m : core_m) {
      point_m = to_world(pose, point_m);
      reach_m = std::max(reach_m, length(point_m));
    }
    pieces->push_back({kind, {std::move(core_m), radius_m, reach_m}});
  }

  std::vector<Convex>* pieces = nullptr;
  Pose pose;
};

/// An area, and its polar moment about the origin.
struct Spread {
  double area_m2 = 0;
  double moment_m4 = 0;
};

Spread spread_of(const Convex& piece) {
  const std::vector<Vec2>& core_m = piece.outline.core_m;
  if (piece.outline.radius_m == 0) {
    double area_m2 = 0;
    for (std::size_t i = 2; i < core_m.size(); ++i) {
      area_m2 += cross(core_m[i - 1] - core_m[0], core_m[i] - core_m[0]) / 2;
    }
    return {area_m2, area_m2 > 0 ? area_m2 * inertia_per_kg(Polygon{core_m}) : 0};
  }
  // Two half discs on the ends of a rectangle, which a circle lacks.
  const double r = piece.outline.radius_m;
  const double half_m = length(core_m.back() - core_m.front()) / 2;
  const double caps_m2 = std::numbers::pi * r * r;
  const double middle_m2 = 4 * r * half_m;
  const double cap_centroid_m = 4 * r / (3 * std::numbers::pi);
  const double own_m4 = caps_m2 * (r * r / 2 + half_m * (half_m + 2 * cap_centroid_m)) +
                        middle_m2 * (r * r + half_m * half_m) / 3;
  const double area_m2 = caps_m2 + middle_m2;
  return {area_m2, own_m4 + area_m2 * dot(piece.middle_m(), piece.middle_m())};
}

}  // namespace

Vec2 Convex::middle_m() const {
  Vec2 sum_m;
  for (const Vec2 point_m : outline.core_m) {
    sum_m = sum_m + point_m;
  }
  return sum_m / static_cast<double>(outline.core_m.size());
}

Vec2 Convex::normal() const { return left_of(outline.core_m[1] - outline.core_m[0]); }

BodyPart as_part(const Shape& shape) {
  return std::visit([](const auto& it) { return BodyPart{it}; }, shape);
}

std::vector<Convex> pieces_of(std::span<const BodyPart> parts) {
  std::vector<Convex> pieces;
  pieces.reserve(parts.size());
  for (const BodyPart& part : parts) {
    std::visit(Cutter{&pieces, {part.position_m, part.angle_rad}}, part.shape);
  }
  return pieces;
}

Bounds bounds_of(const Outline& outline, Pose pose) {
  const Vec2 first_m = to_world(pose, outline.core_m[0]);
  Bounds bounds{first_m, first_m};
  for (const Vec2 local_m : std::span(outline.core_m).subspan(1)) {
    const Vec2 point_m = to_world(pose, local_m);
    bounds = bounds.with({point_m, point_m});
  }
  const Vec2 radius_m{outline.radius_m, outline.radius_m};
  return {bounds.low_m - radius_m, bounds.high_m + radius_m};
}

double inertia_per_kg(std::span<const Convex> pieces) {
  Spread all;
  for (const Convex& piece : pieces) {
    const Spread own = spread_of(piece);
    all = {all.area_m2 + own.area_m2, all.moment_m4 + own.moment_m4};
  }
  return all.area_m2 > 0 ? all.moment_m4 / all.area_m2 : 1;
}

}  // namespace feelbench
