#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <variant>

#include "feelbench/normal_map.hpp"

// Normals from 3 x 3 differences. Stencil::slope() is the definition; stencil_rows() is the fast
// way.

namespace feelbench {

using NormalBuffer = std::variant<std::span<float>, std::span<std::uint8_t>>;

/// The index from 0 up to `count` that `at` stands for on a map that wraps.
inline std::int64_t wrapped(std::int64_t at, std::int64_t count) {
  return at >= 0 && at < count ? at : (at % count + count) % count;
}

/// The samples that a difference along one axis takes.
struct Neighbours {
  std::int64_t before = 0;
  std::int64_t after = 0;
  float per_step = 0.5F;  ///< One over the steps between them.

  static Neighbours of(std::int64_t at, std::int64_t count, Border border) {
    if (at > 0 && at < count - 1) {
      return {at - 1, at + 1};
    }
    if (border == Border::wrap) {
      return {wrapped(at - 1, count), wrapped(at + 1, count)};
    }
    return {std::max<std::int64_t>(at - 1, 0), std::min(at + 1, count - 1), 1};
  }
};

struct Stencil {
  static constexpr float kSobelSide = 0.25F;

  float side = 0;  ///< The weight of the difference on each side of the middle one, out of 1.
  Border border = Border::one_sided;

  /// The rise per column and per row, in the samples' own unit.
  template <class Sample>
  [[nodiscard]] std::array<float, 2> slope(const Sample* samples, MapSize size, std::int64_t row,
                                           std::int64_t column) const {
    const auto at = [&](std::int64_t r, std::int64_t c) {
      return static_cast<float>(samples[r * size.columns + c]);
    };
    const Neighbours x = Neighbours::of(column, size.columns, border);
    const Neighbours y = Neighbours::of(row, size.rows, border);
    const auto along = [&](std::int64_t r) { return at(r, x.after) - at(r, x.before); };
    const auto down = [&](std::int64_t c) { return at(y.after, c) - at(y.before, c); };
    const float middle = 1 - 2 * side;
    return {(middle * along(row) + side * (along(y.before) + along(y.after))) * x.per_step,
            (middle * down(column) + side * (down(x.before) + down(x.after))) * y.per_step};
  }
};

/// Turns slopes in the samples' own unit into stored normals.
struct NormalWriter {
  NormalBuffer out;
  float x_gain = -1;  ///< A normal's x over its z, for a rise of 1 per column.
  float y_gain = 1;

  /// False if the slope is not finite, or its square is not.
  [[nodiscard]] bool write(std::int64_t pixel, std::array<float, 2> slope) const {
    const float x = slope[0] * x_gain;
    const float y = slope[1] * y_gain;
    const float z = 1 / std::sqrt(x * x + y * y + 1);
    if (z == 0 || std::isnan(z)) {
      return false;
    }
    const std::array normal = {x * z, y * z, z};
    if (const auto* floats = std::get_if<std::span<float>>(&out)) {
      std::ranges::copy(normal, floats->begin() + pixel * 3);
    } else {
      std::ranges::transform(normal, std::get<1>(out).begin() + pixel * 3, [](float n) {
        return static_cast<std::uint8_t>(std::rint(n * 127.5F + 127.5F));
      });
    }
    return true;
  }
};

/// Writes the normals of the rows from `first` up to `end`, with the processor's widest vectors.
/// False if a slope was not finite.
bool stencil_rows(const HeightView& heights, Stencil stencil, const NormalWriter& writer,
                  std::int64_t first, std::int64_t end);

/// Throws BadInput for heights that gave a slope that was not finite, saying where.
[[noreturn]] void refuse_heights(const HeightView& heights);

}  // namespace feelbench
