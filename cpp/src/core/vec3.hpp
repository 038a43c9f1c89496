#pragma once

#include "feelbench/vec2.hpp"

namespace feelbench {

/// A point or direction whose z leaves the plane: upwards over an arena, or away from a camera.
struct Vec3 {
  Vec2 xy;
  double z = 0;

  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.xy + b.xy, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.xy - b.xy, a.z - b.z}; }
  friend constexpr Vec3 operator*(Vec3 v, double scale) { return {v.xy * scale, v.z * scale}; }

  // As friends, these do not compete with Vec2's for a pair of numbers in braces.
  friend constexpr double dot(Vec3 a, Vec3 b) { return dot(a.xy, b.xy) + a.z * b.z; }
  friend constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {{a.xy.y * b.z - a.z * b.xy.y, a.z * b.xy.x - a.xy.x * b.z}, cross(a.xy, b.xy)};
  }
};

struct Sphere {
  Vec3 centre_m;
  double radius_m = 0;
};

/// The square of the distance from a point to a segment.
constexpr double squared_distance(Vec3 point, Vec3 from, Vec3 to) {
  const Vec3 way = to - from;
  const double ahead = dot(point - from, way);
  if (ahead >= dot(way, way)) {
    return dot(point - to, point - to);
  }
  const Vec3 gap = ahead <= 0 ? point - from : point - from - way * (ahead / dot(way, way));
  return dot(gap, gap);
}

}  // namespace feelbench
