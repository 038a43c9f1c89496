#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "feelbench/body.hpp"
#include "physics/impact.hpp"

// The convex pieces that a body's parts are cut into, for the engines and for queries.

namespace feelbench {

/// A chain's longer edges are divided, since an engine's normals are rough on a long shape.
inline constexpr double kLongestEdgeM = 16;

struct Convex {
  enum class Kind : std::uint8_t { circle, box, polygon, capsule, edge };

  Kind kind = Kind::circle;
  Outline outline;  ///< On its body, with no margin. An edge's core runs as its chain does.
  Vec2 before_m;    ///< For an edge, the chain's points on either side of it.
  Vec2 after_m;
  bool is_of_loop = false;  ///< It is an edge of a closed chain.

  [[nodiscard]] bool is_edge() const { return kind == Kind::edge; }
  [[nodiscard]] Vec2 middle_m() const;
  /// The side of an edge that is open.
  [[nodiscard]] Vec2 normal() const;
};

struct PieceId {
  static constexpr std::uint32_t kAll = std::numeric_limits<std::uint32_t>::max();

  std::uint32_t body = 0;
  std::uint32_t piece = kAll;

  friend auto operator<=>(PieceId, PieceId) = default;
};

struct Bounds {
  Vec2 low_m;
  Vec2 high_m;

  /// Of at least one point.
  static Bounds of(std::span<const Vec2> points_m) {
    Bounds bounds{points_m.front(), points_m.front()};
    for (const Vec2 point_m : points_m.subspan(1)) {
      bounds = bounds.with({point_m, point_m});
    }
    return bounds;
  }

  [[nodiscard]] Bounds with(Bounds other) const {
    return {{std::min(low_m.x, other.low_m.x), std::min(low_m.y, other.low_m.y)},
            {std::max(high_m.x, other.high_m.x), std::max(high_m.y, other.high_m.y)}};
  }

  [[nodiscard]] bool meets(Bounds other) const {
    return low_m.x <= other.high_m.x && other.low_m.x <= high_m.x && low_m.y <= other.high_m.y &&
           other.low_m.y <= high_m.y;
  }
};

inline Vec2 to_world(Pose pose, Vec2 point_m) {
  return pose.position_m + (pose.angle_rad == 0 ? point_m : rotated(point_m, pose.angle_rad));
}

inline Vec2 to_local(Pose pose, Vec2 point_m) {
  return to_world({{}, -pose.angle_rad}, point_m - pose.position_m);
}

inline Pose pose_in(const BodyState& state) { return {state.position_m, state.angle_rad}; }

/// The unit vector to the left of a direction.
inline Vec2 left_of(Vec2 way) { return Vec2{-way.y, way.x} / length(way); }

BodyPart as_part(const Shape& shape);

/// The parts must have been checked.
std::vector<Convex> pieces_of(std::span<const BodyPart> parts);

Bounds bounds_of(const Outline& outline, Pose pose);

/// About the body's origin, of 1 kg spread evenly over its pieces. Edges have no area.
double inertia_per_kg(std::span<const Convex> pieces);

}  // namespace feelbench
