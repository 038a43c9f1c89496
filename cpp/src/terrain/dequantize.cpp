#include "terrain/dequantize.hpp"

#include <algorithm>
#include <cmath>

#include "terrain/thin_plate.hpp"

// Rounding moved each height by at most half a level, so the true surface is one of those that lie
// that near. This takes the least bent of them, with two exceptions: the plate is cut at creases,
// and where the terrain is rough it is pulled back towards the samples, whose detail is then real.

namespace feelbench {
namespace {

/// Tiles are solved apart, each with a margin that is then dropped. That keeps the work in the
/// cache, and makes the result the same on any number of threads.
constexpr std::int64_t kTile = 256;
constexpr std::int64_t kMargin = 32;

/// Rounding alone gives second differences of up to 2 levels.
constexpr float kCrease = 2.5F;

constexpr int kFreeIterations = 200;
constexpr int kPulledIterations = 300;

// Roughness is the free plate's mean bending energy, in levels², within this many samples. These
// figures were tuned on the dome, the wall and synthetic fractal terrain.
constexpr std::int64_t kRoughnessReach = 5;
constexpr float kPullPerRoughness = 600;  ///< The pull grows as roughness^1.5.
constexpr float kMostSobelShare = 0.6F;
constexpr float kRoughnessForHalfOfThat = 0.02F;
constexpr float kRoughnessOfCreases = 10;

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
  std::vector<double> totals;
  const auto sum_line = [&](std::int64_t start, std::int64_t step, std::int64_t count) {
    totals.assign(count + 1, 0);
    for (std::int64_t i = 0; i < count; ++i) {
      totals[i + 1] = totals[i] + values[start + i * step];
    }
    for (std::int64_t i = 0; i < count; ++i) {
      values[start + i * step] =
          static_cast<float>(totals[std::min(count, i + kRoughnessReach + 1)] -
                             totals[std::max<std::int64_t>(0, i - kRoughnessReach)]);
    }
  };
  for (std::int64_t row = 0; row < size.rows; ++row) {
    sum_line(row * size.columns, 1, size.columns);
  }
  for (std::int64_t column = 0; column < size.columns; ++column) {
    sum_line(column, size.columns, size.rows);
  }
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
    plate_.start();
    plate_.relax(kFreeIterations);
    pull_where_rough();
    plate_.relax(kPulledIterations);
  }

  /// On rough terrain, Sobel's errors are as small as the plate's and partly cancel them.
  [[nodiscard]] bool write(const NormalWriter& writer) const {
    bool finite = true;
    // The margins have done any wrapping.
    const Stencil central;
    const Stencil sobel{Stencil::kSobelSide};
    const std::vector<float> samples = packed(plate_.samples);
    const std::vector<float> lift = packed(plate_.lift);
    for (std::int64_t map_row = down_.first; map_row < down_.end; ++map_row) {
      for (std::int64_t map_column = across_.first; map_column < across_.end; ++map_column) {
        const std::int64_t row = map_row - down_.margin_first;
        const std::int64_t column = map_column - across_.margin_first;
        const float roughness = roughness_[row * size_.columns + column];
        const float share = kMostSobelShare * roughness / (roughness + kRoughnessForHalfOfThat);
        const auto stairs = central.slope(samples.data(), size_, row, column);
        const auto mended = central.slope(lift.data(), size_, row, column);
        const auto plain = sobel.slope(samples.data(), size_, row, column);
        const auto mixed = [&](std::size_t axis) {
          return ((1 - share) * (stairs[axis] + mended[axis]) + share * plain[axis]) * level_;
        };
        finite &= writer.write(map_row * map_size_.columns + map_column, {mixed(0), mixed(1)});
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
    const auto wrapped = [](std::int64_t at, std::int64_t count) {
      return at >= 0 && at < count ? at : (at % count + count) % count;
    };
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

  void pull_where_rough() {
    std::vector<float> weights = packed(plate_.stiffness);
    roughness_.resize(size_.count());
    for_each_inner([&](std::int64_t row, std::int64_t column) {
      const auto stairs = bends_at(plate_.samples, row, column);
      const auto mended = bends_at(plate_.lift, row, column);
      const auto squared = [&](std::size_t i) {
        return (stairs[i] + mended[i]) * (stairs[i] + mended[i]);
      };
      roughness_[row * size_.columns + column] =
          plate_.stiffness[row][column] * (squared(0) + squared(1) + 2 * squared(2));
    });
    sum_nearby(roughness_, size_);
    sum_nearby(weights, size_);
    for (std::int64_t i = 0; i < std::ssize(roughness_); ++i) {
      float& roughness = roughness_[i];
      roughness = weights[i] > 0 ? roughness / weights[i] : kRoughnessOfCreases;
      plate_.set_pull(i / size_.columns, i % size_.columns,
                      kPullPerRoughness * roughness * std::sqrt(roughness));
    }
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
  std::vector<float> roughness_;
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
  const std::int64_t between_watches = std::int64_t{4} * workers.count();
  for (std::int64_t first = 0; first < tiles; first += between_watches) {
    if (options.watch) {
      options.watch();
    }
    workers.run(first, std::min(tiles, first + between_watches), solve);
  }
}

}  // namespace feelbench
