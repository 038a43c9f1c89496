#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "feelbench/vec2.hpp"

namespace feelbench::sword {

/// A rectangle in the world: a blade, or a fighter's body.
struct Bar {
  Vec2 middle_m;
  Vec2 along{1, 0};  ///< A unit vector. On a blade it points from hilt to tip.
  Vec2 half_m;       ///< Half of its length, and of its thickness.

  [[nodiscard]] Vec2 across() const { return {-along.y, along.x}; }
  [[nodiscard]] Vec2 hilt_m() const { return middle_m - along * half_m.x; }
  [[nodiscard]] Vec2 tip_m() const { return middle_m + along * half_m.x; }

  /// The point of it that is nearest to another.
  [[nodiscard]] Vec2 nearest_m(Vec2 to_m) const {
    const Vec2 offset_m = to_m - middle_m;
    return middle_m + along * std::clamp(dot(offset_m, along), -half_m.x, half_m.x) +
           across() * std::clamp(cross(along, offset_m), -half_m.y, half_m.y);
  }

  /// Anticlockwise.
  [[nodiscard]] std::array<Vec2, 4> corners_m() const {
    const Vec2 edge_m = across() * half_m.y;
    return {hilt_m() - edge_m, tip_m() - edge_m, tip_m() + edge_m, hilt_m() + edge_m};
  }
};

/// The least distance from the corners of `from` to `to`.
inline double corner_distance_m(const Bar& from, const Bar& to) {
  double least_m2 = std::numeric_limits<double>::infinity();
  for (const Vec2 corner_m : from.corners_m()) {
    const Vec2 offset_m = corner_m - to.middle_m;
    const Vec2 outside_m{std::max(0.0, std::abs(dot(offset_m, to.along)) - to.half_m.x),
                         std::max(0.0, std::abs(cross(to.along, offset_m)) - to.half_m.y)};
    least_m2 = std::min(least_m2, dot(outside_m, outside_m));
  }
  return std::sqrt(least_m2);
}

/// Between two that do not overlap.
inline double distance_m(const Bar& a, const Bar& b) {
  return std::min(corner_distance_m(a, b), corner_distance_m(b, a));
}

}  // namespace feelbench::sword
