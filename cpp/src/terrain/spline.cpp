#include "terrain/spline.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "terrain/stencil.hpp"

namespace feelbench {
namespace {

/// A control point is the mean of this many samples along each axis.
constexpr std::int64_t kBlock = 4;
constexpr int kOrder = 5;

struct Tap {
  std::int64_t sample = 0;
  double weight = 0;
};

/// The uniform B-spline of an order, which is nonzero from 0 to that order.
// NOLINTNEXTLINE(misc-no-recursion): the Cox-de Boor recurrence.
double basis(int order, double t) {
  if (order == 1) {
    return t >= 0 && t < 1 ? 1 : 0;
  }
  return (t * basis(order - 1, t) + (order - t) * basis(order - 1, t - 1)) / (order - 1);
}

/// Past a border the map wraps, or is turned about its last sample, which keeps a plane flat.
void add_sample(std::map<std::int64_t, double>& weights, std::int64_t at, double weight,
                std::int64_t count, Border border) {
  if (border == Border::wrap) {
    at = wrapped(at, count);
  }
  while (at < 0 || at >= count) {
    const std::int64_t last = at < 0 ? 0 : count - 1;
    weights[last] += 2 * weight;
    at = 2 * last - at;
    weight = -weight;
  }
  weights[at] += weight;
}

/// For each position along an axis, the spline's value there as a sum over samples.
std::vector<std::vector<Tap>> taps_along(std::int64_t count, Border border) {
  std::vector<std::vector<Tap>> taps(count);
  for (std::int64_t at = 0; at < count; ++at) {
    std::map<std::int64_t, double> weights;
    const double in_blocks = (static_cast<double>(at) + 0.5) / kBlock - 0.5;
    for (std::int64_t block = at / kBlock - kOrder / 2; block <= at / kBlock + kOrder / 2;
         ++block) {
      const double weight = basis(kOrder, in_blocks - static_cast<double>(block) + kOrder / 2.0);
      for (std::int64_t i = 0; i < kBlock; ++i) {
        add_sample(weights, block * kBlock + i, weight / kBlock, count, border);
      }
    }
    for (const auto& [sample, weight] : weights) {
      taps[at].push_back({sample, weight});
    }
  }
  return taps;
}

}  // namespace

Heightmap spline_surface(const HeightView& heights, Border border, const Workers& workers) {
  const std::int64_t columns = heights.size.columns;
  const auto across = taps_along(columns, border);
  const auto down = taps_along(heights.size.rows, border);
  std::vector<float> surface(heights.size.count());
  const auto fill_row = [&](auto samples, std::int64_t row) {
    std::vector<double> blend(columns);
    for (const Tap& tap : down[row]) {
      for (std::int64_t column = 0; column < columns; ++column) {
        blend[column] += tap.weight * samples[tap.sample * columns + column];
      }
    }
    for (std::int64_t column = 0; column < columns; ++column) {
      double height = 0;
      for (const Tap& tap : across[column]) {
        height += tap.weight * blend[tap.sample];
      }
      surface[row * columns + column] = static_cast<float>(height);
    }
  };
  workers.run(0, heights.size.rows, [&](std::int64_t row) {
    std::visit([&](auto samples) { fill_row(samples, row); }, heights.samples);
  });
  return {heights.size, std::move(surface)};
}

}  // namespace feelbench
