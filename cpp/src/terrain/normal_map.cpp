#include "feelbench/normal_map.hpp"

#include <fmt/core.h>

#include <numbers>

#include "feelbench/error.hpp"
#include "terrain/dequantize.hpp"
#include "terrain/full_range.hpp"
#include "terrain/spline.hpp"
#include "terrain/stencil.hpp"
#include "terrain/workers.hpp"

namespace feelbench {
namespace {

/// Keeps the square of any slope within a float.
constexpr double kLargestHeight = 1e18;

/// Enough work to be worth waking a thread for.
constexpr std::int64_t kPixelsPerJob = 65'536;

void check_heights(std::span<const float> samples, MapSize size, double gain) {
  const double limit = kLargestHeight / std::max(1.0, std::abs(gain));
  if (largest_magnitude(samples) <= limit) {
    return;
  }
  const auto bad = std::ranges::find_if_not(samples, [&](float h) { return std::abs(h) <= limit; });
  const std::int64_t index = bad - samples.begin();
  throw BadInput(fmt::format("heights must be finite and within {:g}, but row {}, column {} is {}",
                             limit, index / size.columns, index % size.columns, *bad));
}

NormalWriter checked_writer(const HeightView& heights, const NormalOptions& options,
                            NormalBuffer out) {
  heights.size.check();
  const auto length = [](auto span) { return span.size(); };
  if (std::visit(length, heights.samples) != heights.size.count() ||
      std::visit(length, out) != 3 * heights.size.count()) {
    throw BadInput("a map needs a height, and room for three components, for each of its samples");
  }
  const double steepness = options.height_scale / options.spacing;
  const bool is_usable = options.spacing > 0 && std::abs(steepness) <= kLargestHeight;
  if (!is_usable) {
    throw BadInput(fmt::format("spacing must be positive, and height_scale within {:g} times it",
                               kLargestHeight));
  }
  const double gain = steepness / full_range(heights);
  if (const auto* floats = std::get_if<std::span<const float>>(&heights.samples)) {
    check_heights(*floats, heights.size, gain);
  }
  return {out, static_cast<float>(-gain),
          static_cast<float>(options.y == YAxis::up ? gain : -gain)};
}

void apply(Stencil stencil, const HeightView& heights, const NormalWriter& writer,
           const Workers& workers) {
  const std::int64_t rows = heights.size.rows;
  const std::int64_t band = kPixelsPerJob / heights.size.columns;
  workers.run(0, (rows + band - 1) / band, [&](std::int64_t job) {
    stencil_rows(heights, stencil, writer, job * band, std::min(rows, (job + 1) * band));
  });
}

void write_normals(const HeightView& heights, const NormalOptions& options, NormalBuffer out) {
  constexpr float kTopWarSide = 1 / (2 + std::numbers::sqrt2_v<float>);
  const Workers workers(options.threads);
  const NormalWriter writer = checked_writer(heights, options, out);
  const Border border = options.border;
  switch (options.method) {
    case NormalMethod::central:
      apply({0, border}, heights, writer, workers);
      break;
    case NormalMethod::sobel:
      apply({Stencil::kSobelSide, border}, heights, writer, workers);
      break;
    case NormalMethod::topwar:
      apply({kTopWarSide, border}, heights, writer, workers);
      break;
    case NormalMethod::bezier:
      apply({0, border}, spline_surface(heights, border, workers).view(), writer, workers);
      break;
    case NormalMethod::dequantize:
      if (const std::optional<double> level = level_of(heights)) {
        dequantize(heights, *level, options, writer, workers);
      } else {
        apply({0, border}, heights, writer, workers);
      }
      break;
  }
}

}  // namespace

void normal_map(const HeightView& heights, const NormalOptions& options, std::span<float> out) {
  write_normals(heights, options, out);
}

void normal_map(const HeightView& heights, const NormalOptions& options,
                std::span<std::uint8_t> out) {
  write_normals(heights, options, out);
}

}  // namespace feelbench
