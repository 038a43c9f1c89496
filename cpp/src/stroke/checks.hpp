#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include "feelbench/vec2.hpp"

namespace feelbench {

inline constexpr double kFurthestPx = 1e9;
inline constexpr std::size_t kMostStrokePoints = 100'000;

/// False for NaN too.
inline bool is_in_reach(Vec2 point_px) {
  return std::abs(point_px.x) <= kFurthestPx && std::abs(point_px.y) <= kFurthestPx;
}

// Each of these throws BadInput.
void check_stroke(std::span<const Vec2> points_px);
void check_pairs(std::size_t points, std::size_t circles, std::size_t most);
void check_padding(double padding_px);

}  // namespace feelbench
