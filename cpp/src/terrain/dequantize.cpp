#include "terrain/dequantize.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "terrain/thin_plate.hpp"

// Rounding moved each height by at most half a level, so the true surface is one of those that lie
// that near. This takes the least bent of them, with two exceptions: the plate is cut at creases,
// and where the terrain is rough it gives way to a small filter, since the detail is then real.

namespace feelbench {
namespace {

/// Tiles are solved apart, each with a margin that is then dropped. That keeps the work in the
/// cache, and makes the result the same on any number of threads.
constexpr std::int64_t kTile = 256;
constexpr std::int64_t kMargin = 32;

/// Rounding alone gives second differences of up to 2 levels.
constexpr float kCrease = 2.5F;

// Roughness is the plate's mean bending energy, in levels², within this many samples. These figures
// were tuned on the dome, the wall, and synthetic fractals, waves and blurred noise.
constexpr std::int64_t kRoughnessReach = 5;
constexpr float kRoughnessForHalfFilter = 0.1F;
constexpr float kRoughnessOfCreases = 10;
constexpr float kFewestUncut = 25;  ///< Of those samples. Less than that is scraps between creases.

/// A tile's samples along one axis, as positions in the map. With wrapping they can pass its ends.
struct Extent {
  std::int64_t first = 0;
  std::int64_t end = 0;
  std::int64_t margin_first = 0;
  std::int64_t margin_end = 0;

  Extent(std::int64_t tile, std::int64_t count, Border border)
      : first(tile * kTile),
        end(std::min(count, first + kTile)),
        margin_first(border == Border::wrap || first > 0 ? first - kMargin : 0),
        margin_end(border == Border::wrap ? end + kMargin : std::min(count, end + kMargin)) {}

  [[nodiscard]] std::int64_t with_margins() const { return margin_end - margin_first; }
};

/// uxx, uyy and uxy.
std::array<float, 3> bends_at(const ThinPlate::Field& u, std::int64_t row, std::int64_t column) {
  const float* above = u[row - 1] + column;
  const float* here = u[row] + column;
  const float* below = u[row + 1] + column;
  return {here[-1] + here[1] - 2 * here[0], above[0] + below[0] - 2 * here[0],
          here[0] + below[1] - here[1] - below[0]};
}

/// Replaces each value by the sum of those within kRoughnessReach of it, on both axes.
void sum_nearby(std::vector<float>& values, MapSize size) {
  constexpr std::int64_t kWindow = 2 * kRoughnessReach + 1;
  // Running totals would lose the small values beside a cliff's.
  const auto sum_window = [&](const float* first, std::int64_t step, float* sums) {
    for (std::int64_t column = 0; column < size.columns; ++column) {
      float sum = 0;
      for (std::int64_t i = 0; i < kWindow; ++i) {
        sum += first[column + i * step];
      }
      sums[column] = sum;
    }
  };
  std::vector<float> line(size.columns + kWindow - 1);
  std::vector<float> across(size.columns * (size.rows + kWindow - 1));
  for (std::int64_t row = 0; row < size.rows; ++row) {
    std::copy_n(&values[row * size.columns], size.columns, &line[kRoughnessReach]);
    sum_window(line.data(), 1, &across[(row + kRoughnessReach) * size.columns]);
  }
  for (std::int64_t row = 0; row < size.rows; ++row) {
    sum_window(&across[row * size.columns], size.columns, line.data());
    std::copy_n(line.begin(), size.columns, &values[row * size.columns]);
  }
}

using Slopes = std::array<std::vector<float>, 2>;  ///< Along x and y.

/// Takes the inner rows as one run, straight across their ends, and then mends the border.
Slopes slopes_of(const std::vector<float>& samples, MapSize size, Stencil stencil) {
  const auto [columns, rows] = size;
  const float middle = (1 - 2 * stencil.side) / 2;
  const float side = stencil.side / 2;
  Slopes slopes = {std::vector<float>(size.count()), std::vector<float>(size.count())};
  for (std::int64_t i = columns + 1; i < (rows - 1) * columns - 1; ++i) {
    const float* here = &samples[i];
    const float falling = here[columns + 1] - here[-columns - 1];
    const float rising = here[1 - columns] - here[columns - 1];
    slopes[0][i] = middle * (here[1] - here[-1]) + side * (falling + rising);
    slopes[1][i] = middle * (here[columns] - here[-columns]) + side * (falling - rising);
  }
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::int64_t step = row == 0 || row == rows - 1 ? 1 : columns - 1;
    for (std::int64_t column = 0; column < columns; column += step) {
      const auto [x, y] = stencil.slope(samples.data(), size, row, column);
      slopes[0][row * columns + column] = x;
      slopes[1][row * columns + column] = y;
    }
  }
  return slopes;
}

/// What to add to central differences along x and y: the multiple of Sobel's own change to them
/// that leaves the least squared error. It is 4/3 where that change is all rounding noise, and
/// falls to 0 where it is the terrain's detail.
Slopes filter_corrections(const std::vector<float>& samples, const Slopes& central, MapSize size) {
  // The covariance of the change with the central difference's noise, at 1/12 level² a sample.
  constexpr float kNoiseRemoved = 1.0F / 48;
  constexpr float kNoiseOfChange = 1.0F / 64;
  Slopes changes = slopes_of(samples, size, {Stencil::kSobelSide});
  std::vector<float> counts(size.count(), 1);
  sum_nearby(counts, size);
  std::vector<float> energy(size.count());
  for (std::size_t axis = 0; axis < changes.size(); ++axis) {
    std::vector<float>& change = changes[axis];
    std::ranges::transform(change, central[axis], change.begin(), std::minus());
    std::ranges::transform(change, energy.begin(), [](float value) { return value * value; });
    sum_nearby(energy, size);
    for (std::size_t i = 0; i < change.size(); ++i) {
      change[i] *= kNoiseRemoved / std::max(kNoiseOfChange, energy[i] / counts[i]);
    }
  }
  return changes;
}

class Tile {
 public:
  Tile(const HeightView& heights, double level, Extent across, Extent down)
      : map_size_(heights.size),
        level_(static_cast<float>(level)),
        across_(across),
        down_(down),
        size_{across.with_margins(), down.with_margins()},
        plate_(size_.columns, size_.rows) {
    std::visit([&](auto samples) { read(samples, level); }, heights.samples);
    cut_at_creases();
    tether_near_creases();
    plate_.relax();
  }

  [[nodiscard]] bool write(const NormalWriter& writer) const {
    // The margins have done any wrapping.
    const std::vector<float> samples = packed(plate_.samples);
    const Slopes stairs = slopes_of(samples, size_, {});
    const Slopes filtered = filter_corrections(samples, stairs, size_);
    const std::vector<float> roughness = find_roughness();
    Slopes slopes = slopes_of(packed(plate_.lift), size_, {});
    for (std::size_t axis = 0; axis < slopes.size(); ++axis) {
      for (std::size_t i = 0; i < roughness.size(); ++i) {
        const float share = roughness[i] / (roughness[i] + kRoughnessForHalfFilter);
        float& slope = slopes[axis][i];
        slope = (stairs[axis][i] + slope + (filtered[axis][i] - slope) * share) * level_;
      }
    }
    bool finite = true;
    for (std::int64_t row = down_.first; row < down_.end; ++row) {
      const std::int64_t start = (row - down_.margin_first) * size_.columns - across_.margin_first;
      for (std::int64_t column = across_.first; column < across_.end; ++column) {
        finite &= writer.write(row * map_size_.columns + column,
                               {slopes[0][start + column], slopes[1][start + column]});
      }
    }
    return finite;
  }

 private:
  /// Visits the samples that have all of their neighbours.
  template <class Visit>
  void for_each_inner(const Visit& visit) const {
    for (std::int64_t row = 1; row < size_.rows - 1; ++row) {
      for (std::int64_t column = 1; column < size_.columns - 1; ++column) {
        visit(row, column);
      }
    }
  }

  template <class Sample>
  void read(std::span<const Sample> samples, double level) {
    for (std::int64_t row = 0; row < size_.rows; ++row) {
      const Sample* line =
          &samples[wrapped(down_.margin_first + row, map_size_.rows) * map_size_.columns];
      for (std::int64_t column = 0; column < size_.columns; ++column) {
        const double sample = line[wrapped(across_.margin_first + column, map_size_.columns)];
        plate_.samples[row][column] = static_cast<float>(std::rint((sample - samples[0]) / level));
      }
    }
  }

  /// A crease that falls between two samples can leave too little in one to show, so its
  /// neighbours are cut as well.
  void cut_at_creases() {
    ThinPlate::Field& stiffness = plate_.stiffness;
    for_each_inner([&](std::int64_t row, std::int64_t column) { stiffness[row][column] = 1; });
    for_each_inner([&](std::int64_t row, std::int64_t column) {
      const auto is_crease = [](float bend) { return std::abs(bend) > kCrease; };
      if (std::ranges::any_of(bends_at(plate_.samples, row, column), is_crease)) {
        std::fill_n(stiffness[row] + column - 1, 3, 0);
        stiffness[row - 1][column] = stiffness[row + 1][column] = 0;
      }
    });
  }

  /// Beside a crease the plate is held from one side only, and would swing to the end of its range.
  void tether_near_creases() {
    std::vector<float> cuts(size_.count());
    for_each_inner([&](std::int64_t row, std::int64_t column) {
      cuts[row * size_.columns + column] = 1 - plate_.stiffness[row][column];
    });
    sum_nearby(cuts, size_);
    for (std::int64_t row = 0; row < size_.rows; ++row) {
      std::ranges::transform(std::span(cuts).subspan(row * size_.columns, size_.columns),
                             plate_.tethered[row],
                             [](float count) { return std::min(count, 1.0F); });
    }
  }

  [[nodiscard]] std::vector<float> find_roughness() const {
    std::vector<float> weights = packed(plate_.stiffness);
    std::vector<float> roughness(size_.count());
    for_each_inner([&](std::int64_t row, std::int64_t column) {
      const auto stairs = bends_at(plate_.samples, row, column);
      const auto mended = bends_at(plate_.lift, row, column);
      const auto squared = [&](std::size_t i) {
        return (stairs[i] + mended[i]) * (stairs[i] + mended[i]);
      };
      roughness[row * size_.columns + column] =
          plate_.stiffness[row][column] * (squared(0) + squared(1));
    });
    sum_nearby(roughness, size_);
    sum_nearby(weights, size_);
    std::ranges::transform(roughness, weights, roughness.begin(), [](float energy, float weight) {
      return weight >= kFewestUncut ? energy / weight : kRoughnessOfCreases;
    });
    return roughness;
  }

  [[nodiscard]] std::vector<float> packed(const ThinPlate::Field& field) const {
    std::vector<float> values;
    values.reserve(size_.count());
    for (std::int64_t row = 0; row < size_.rows; ++row) {
      values.insert(values.end(), field[row], field[row] + size_.columns);
    }
    return values;
  }

  MapSize map_size_;
  float level_;
  Extent across_;
  Extent down_;
  MapSize size_;
  ThinPlate plate_;
};

}  // namespace

void dequantize(const HeightView& heights, double level, const NormalOptions& options,
                const NormalWriter& writer, const Workers& workers) {
  const auto [columns, rows] = heights.size;
  const std::int64_t across = (columns + kTile - 1) / kTile;
  const std::int64_t tiles = across * ((rows + kTile - 1) / kTile);
  const auto solve = [&](std::int64_t tile) {
    const Tile solved(heights, level, {tile % across, heights.size.columns, options.border},
                      {tile / across, heights.size.rows, options.border});
    if (!solved.write(writer)) {
      refuse_heights(heights);
    }
  };
  workers.run(0, tiles, solve);
}

}  // namespace feelbench
