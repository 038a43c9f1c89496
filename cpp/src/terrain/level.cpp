#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "terrain/dequantize.hpp"

namespace feelbench {
namespace {

/// With fewer heights than a 4-bit image has, they are walls that someone drew.
constexpr std::size_t kFewestHeights = 16;
constexpr std::size_t kMostHeights = 65'536;

/// Of a step: what storing 8-bit heights as half floats can move one by.
constexpr double kTolerance = 0.15;

/// A few heights may be off the ladder, as after a retouch.
constexpr double kLeastShareOnRungs = 0.9;

/// In order. There are none if there are too many, or if one is not finite.
template <class Sample>
std::vector<double> distinct_heights(std::span<const Sample> samples) {
  std::unordered_set<Sample> seen;
  for (const Sample sample : samples) {
    if (seen.insert(sample).second && (seen.size() > kMostHeights || !std::isfinite(sample))) {
      return {};
    }
  }
  std::vector<double> heights(seen.begin(), seen.end());
  std::ranges::sort(heights);
  return heights;
}

/// Most gaps are one step, but a wall leaves a longer one and a stray height two shorter ones.
double usual_gap(const std::vector<double>& heights) {
  std::vector<double> gaps(heights.size());
  std::adjacent_difference(heights.begin(), heights.end(), gaps.begin());
  gaps.erase(gaps.begin());
  std::ranges::sort(gaps);
  const double quartile = gaps[gaps.size() / 4];
  std::erase_if(gaps, [&](double gap) { return std::abs(gap / quartile - 1) > 2 * kTolerance; });
  return std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size());
}

template <class Sample>
std::optional<double> ladder_of(std::span<const Sample> samples) {
  const std::vector<double> heights = distinct_heights(samples);
  if (heights.size() < kFewestHeights) {
    return std::nullopt;
  }
  const double range = heights.back() - heights.front();
  const double steps = std::round(range / usual_gap(heights));
  const auto on_rungs = std::ranges::count_if(heights, [&](double height) {
    const double rung = (height - samples.front()) * steps / range;
    return std::abs(rung - std::rint(rung)) <= kTolerance;
  });
  const double share = static_cast<double>(on_rungs) / static_cast<double>(heights.size());
  return steps < kMostHeights && share >= kLeastShareOnRungs ? std::optional(range / steps)
                                                             : std::nullopt;
}

}  // namespace

std::optional<double> level_of(const HeightView& heights) {
  const auto ladder = std::visit([](auto samples) { return ladder_of(samples); }, heights.samples);
  const bool is_float = std::holds_alternative<std::span<const float>>(heights.samples);
  return is_float ? ladder : ladder.value_or(1);
}

}  // namespace feelbench
