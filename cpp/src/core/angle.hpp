#pragma once

#include <cmath>
#include <numbers>

#include "feelbench/vec2.hpp"

namespace feelbench {

inline constexpr double kTurnRad = 2 * std::numbers::pi;

constexpr double radians(double angle_deg) { return angle_deg * std::numbers::pi / 180; }
constexpr double degrees(double angle_rad) { return angle_rad * 180 / std::numbers::pi; }

/// The same direction, within half a turn of 0.
inline double wrapped(double angle_rad) {
  return std::abs(angle_rad) <= std::numbers::pi ? angle_rad : std::remainder(angle_rad, kTurnRad);
}

/// A direction as a mirror that exchanges left and right shows it.
constexpr double reflected(double angle_rad) { return std::numbers::pi - angle_rad; }

/// The unit vector at an angle.
inline Vec2 heading(double angle_rad) { return {std::cos(angle_rad), std::sin(angle_rad)}; }

}  // namespace feelbench
