#include <algorithm>
#include <cmath>
#include <limits>

#include "terrain/dequantize.hpp"

namespace feelbench {
namespace {

/// With fewer steps than a 4-bit image has, they are walls that someone drew.
constexpr double kFewestSteps = 15;
constexpr double kMostSteps = 65'535;

/// Of a step: what rounding to floats can move a sample by.
constexpr double kTolerance = 0.02;

template <class Sample>
double smallest_step(std::span<const Sample> samples, std::size_t columns) {
  double smallest = std::numeric_limits<double>::infinity();
  for (const std::size_t apart : {std::size_t{1}, columns}) {
    for (std::size_t i = apart; i < samples.size(); ++i) {
      const double step = std::abs(static_cast<double>(samples[i]) - samples[i - apart]);
      smallest = step > 0 && step < smallest ? step : smallest;
    }
  }
  return smallest;
}

template <class Sample>
std::optional<double> ladder_of(std::span<const Sample> samples, std::size_t columns) {
  const auto [lowest, highest] = std::ranges::minmax(samples);
  const double range = static_cast<double>(highest) - lowest;
  const double steps = std::round(range / smallest_step(samples, columns));
  if (steps < kFewestSteps || steps > kMostSteps) {
    return std::nullopt;
  }
  const auto is_on_a_rung = [&, lowest = lowest](double sample) {
    const double rung = (sample - lowest) * steps / range;
    return std::abs(rung - std::rint(rung)) <= kTolerance;
  };
  return std::ranges::all_of(samples, is_on_a_rung) ? std::optional(range / steps) : std::nullopt;
}

}  // namespace

std::optional<double> level_of(const HeightView& heights) {
  const auto ladder = std::visit(
      [&](auto samples) { return ladder_of(samples, heights.size.columns); }, heights.samples);
  const bool is_float = std::holds_alternative<std::span<const float>>(heights.samples);
  return is_float ? ladder : ladder.value_or(1);
}

}  // namespace feelbench
