#include "stroke/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "feelbench/error.hpp"

namespace feelbench {

void check_stroke(std::span<const Vec2> points_px) {
  if (points_px.size() > kMostStrokePoints) {
    throw BadInput(fmt::format("a stroke can have up to {} points, not {}", kMostStrokePoints,
                               points_px.size()));
  }
  const auto bad = std::ranges::find_if_not(points_px, is_in_reach);
  if (bad != points_px.end()) {
    throw BadInput(fmt::format("point {} must be finite and within {:g} px, not ({}, {})",
                               bad - points_px.begin(), kFurthestPx, bad->x, bad->y));
  }
}

void check_pairs(std::size_t points, std::size_t circles, std::size_t most) {
  if (points * circles > most) {
    throw BadInput(fmt::format("this test takes up to {} points times circles, not {} times {}",
                               most, points, circles));
  }
}

void check_padding(double padding_px) {
  const bool in_range = padding_px >= 0 && padding_px <= kFurthestPx;
  if (!in_range) {
    throw BadInput(
        fmt::format("padding_px must be from 0 to {:g}, not {}", kFurthestPx, padding_px));
  }
}

}  // namespace feelbench
