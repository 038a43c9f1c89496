#include "stroke/gesture.hpp"

#include <algorithm>

#include "core/angle.hpp"

namespace feelbench {

Vec2 Gesture::at_px(double at_s) const {
  const auto next = std::ranges::upper_bound(times_s, at_s) - times_s.begin();
  if (next == 0 || next == std::ssize(times_s)) {
    return next == 0 ? points_px.front() : points_px.back();
  }
  const double share = (at_s - times_s[next - 1]) / (times_s[next] - times_s[next - 1]);
  return points_px[next - 1] + (points_px[next] - points_px[next - 1]) * share;
}

Tremor::Tremor(double size_px, Random& random) {
  // A wave's mean square is half the square of its peak, and an axis has three.
  const double peak_px = size_px * std::sqrt(2.0 / 3);
  for (std::size_t i = 0; i < waves_.size(); ++i) {
    waves_[i] = {i % 2 == 0 ? Vec2{peak_px, 0} : Vec2{0, peak_px}, kTurnRad * random.between(6, 14),
                 random.between(0, kTurnRad)};
  }
}

Vec2 Tremor::at_px(double at_s) const {
  Vec2 sum_px;
  for (const Wave& wave : waves_) {
    sum_px = sum_px + wave.peak_px * std::sin(wave.rate_rad_s * at_s + wave.phase_rad);
  }
  return sum_px;
}

Gesture gesture_of(const StrokeArc& arc, const Tremor& tremor) {
  constexpr double kPointsPerS = 250;
  constexpr double kFewestPieces = 64;
  const double duration_s = arc.length_px / arc.speed_px_s;
  const auto pieces = static_cast<int>(std::max(kFewestPieces, duration_s * kPointsPerS));
  Gesture gesture;
  gesture.times_s.reserve(pieces + 1);
  gesture.points_px.reserve(pieces + 1);
  for (int piece = 0; piece <= pieces; ++piece) {
    const double share = static_cast<double>(piece) / pieces;
    const double half_turn_rad = arc.curve_rad * share / 2;
    const double straightness = half_turn_rad == 0 ? 1 : std::sin(half_turn_rad) / half_turn_rad;
    const Vec2 steady_px =
        heading(half_turn_rad - arc.curve_rad / 2) * (arc.length_px * share * straightness);
    gesture.times_s.push_back(duration_s * share);
    gesture.points_px.push_back(
        rotated(steady_px + tremor.at_px(duration_s * share), arc.direction_rad));
  }
  return gesture;
}

}  // namespace feelbench
