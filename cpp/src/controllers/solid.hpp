#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "feelbench/vec2.hpp"

namespace feelbench {

using Triangle = std::array<Vec2, 3>;

/// A polygon that a rope can wrap round. It need not be convex.
struct Solid {
  struct Spot {
    Vec2 at_m;
    std::size_t edge = 0;
  };

  std::vector<Vec2> corners_m;   ///< Anticlockwise.
  std::vector<double> belt_m_s;  ///< Of the edge from each corner, anticlockwise.

  /// Round and round, from any index.
  [[nodiscard]] Vec2 corner_m(std::size_t index) const {
    return corners_m[index < corners_m.size() ? index : index % corners_m.size()];
  }

  [[nodiscard]] bool contains(Vec2 point_m) const;
  /// The point of its outline that is nearest to another.
  [[nodiscard]] Spot nearest_to(Vec2 point_m) const;
  /// To the nearest edge, from either side.
  [[nodiscard]] double distance_m(Vec2 point_m) const;
  /// How deep inside it a straight line runs, at the middle of each stretch that is inside.
  [[nodiscard]] double depth_m(Vec2 from_m, Vec2 to_m) const;

  /// Cuts off the plumpest corner first. It must not cross itself.
  [[nodiscard]] std::vector<Triangle> triangles() const;
};

double length_along(std::span<const Vec2> points_m);

/// Positive if the corners go anticlockwise.
double signed_area_m2(std::span<const Vec2> corners_m);

/// The radius of the largest circle in an anticlockwise triangle.
double inner_radius_m(const Triangle& triangle);

/// The first corner of an edge that meets an earlier one, other than end to end.
std::optional<std::size_t> self_crossing(std::span<const Vec2> corners_m);

/// How far along a straight line its nearest point to another is, from 0 to 1.
double nearest_share(Vec2 from_m, Vec2 to_m, Vec2 point_m);

}  // namespace feelbench
