#pragma once

#include <cmath>

namespace feelbench {

/// A point or direction in the plane: x to the right, y up.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
  friend constexpr Vec2 operator*(Vec2 v, double scale) { return {v.x * scale, v.y * scale}; }
  friend constexpr Vec2 operator/(Vec2 v, double scale) { return {v.x / scale, v.y / scale}; }
};

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// Positive when `b` points anticlockwise of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }

inline double length(Vec2 v) { return std::sqrt(dot(v, v)); }

/// `v` turned anticlockwise.
inline Vec2 rotated(Vec2 v, double angle_rad) {
  const double cos = std::cos(angle_rad);
  const double sin = std::sin(angle_rad);
  return {cos * v.x - sin * v.y, sin * v.x + cos * v.y};
}

}  // namespace feelbench
