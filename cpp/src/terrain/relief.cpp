#include "terrain/relief.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "terrain/full_range.hpp"

namespace feelbench {
namespace {

/// The four samples round a point, and their weights.
struct Cell {
  std::array<std::size_t, 4> samples;
  std::array<double, 4> weights;
};

/// Hands out the shares of a segment at which one of its coordinates crosses a line of the grid.
class Crossings {
 public:
  Crossings(double from, double to, std::int64_t lines)
      : from_(from),
        to_(to),
        last_line_(static_cast<double>(lines - 1)),
        line_(to > from ? std::max(0.0, std::floor(from) + 1)
                        : std::min(last_line_, std::ceil(from) - 1)) {}

  /// 1 when there are no more.
  [[nodiscard]] double next() const {
    const bool crosses = from_ != to_ && line_ >= 0 && line_ <= last_line_;
    return crosses ? std::min(1.0, (line_ - from_) / (to_ - from_)) : 1;
  }

  void pass() { line_ += to_ > from_ ? 1 : -1; }

 private:
  double from_;
  double to_;
  double last_line_;
  double line_;
};

template <class Sample>
class Relief final : public Sampler {
 public:
  Relief(std::shared_ptr<const Heightmap> heights, std::shared_ptr<const Normals> normals,
         MapPlacement placement, bool zero_is_hole)
      : Sampler(false),
        heights_(std::move(heights)),
        normals_(std::move(normals)),
        samples_(std::get<std::vector<Sample>>(heights_->samples)),
        size_(heights_->size),
        last_{static_cast<double>(size_.columns - 1), static_cast<double>(size_.rows - 1)},
        placement_(placement),
        level_m_(placement.height_m / full_range(heights_->view())),
        zero_is_hole_(zero_is_hole) {}

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    const Vec2 grid = on_grid(point_m);
    const Cell cell = cell_at(grid);
    // While a sweep is checked, the normals are not yet baked, and the ground counts as level.
    const bool is_baked = !normals_->empty();
    std::array<double, 3> normal{0, 0, is_baked ? 0.0 : 1.0};
    for (std::size_t corner = 0; is_baked && corner < cell.samples.size(); ++corner) {
      for (std::size_t axis = 0; axis < normal.size(); ++axis) {
        normal[axis] += cell.weights[corner] * (*normals_)[3 * cell.samples[corner] + axis];
      }
    }
    const Vec2 from_centre = grid - last_ / 2;
    const bool outside =
        2 * std::abs(from_centre.x) > last_.x + 1 || 2 * std::abs(from_centre.y) > last_.y + 1;
    const auto nearest = std::ranges::max_element(cell.weights) - cell.weights.begin();
    return {height_m(cell), Vec2{normal[0], normal[1]} / -normal[2],
            outside || (zero_is_hole_ && samples_[cell.samples[nearest]] == 0)};
  }

  /// Exact: within a cell, the height along a line is a parabola.
  [[nodiscard]] HeightRange range(Vec2 from_m, Vec2 to_m) const override {
    const Vec2 from = on_grid(from_m);
    const Vec2 to = on_grid(to_m);
    const auto height_at = [&](double share) {
      return height_m(cell_at(from + (to - from) * share));
    };
    Crossings columns(from.x, to.x, size_.columns);
    Crossings rows(from.y, to.y, size_.rows);
    double entry_m = height_at(0);
    HeightRange range{entry_m, entry_m};
    const auto take = [&](double height_m) {
      range = {std::min(range.low_m, height_m), std::max(range.high_m, height_m)};
    };
    for (double entry = 0; entry < 1;) {
      Crossings& nearer = columns.next() < rows.next() ? columns : rows;
      const double exit = nearer.next();
      nearer.pass();
      const double exit_m = height_at(exit);
      const double bulge_m = 2 * (entry_m + exit_m) - 4 * height_at((entry + exit) / 2);
      if (std::abs(exit_m - entry_m) < std::abs(bulge_m)) {
        take(height_at(std::lerp(entry, exit, 0.5 - (exit_m - entry_m) / (2 * bulge_m))));
      }
      take(exit_m);
      entry = exit;
      entry_m = exit_m;
    }
    return range;
  }

 private:
  /// A column and a row.
  [[nodiscard]] Vec2 on_grid(Vec2 point_m) const {
    return last_ / 2 + Vec2{point_m.x, -point_m.y} / placement_.spacing_m;
  }

  [[nodiscard]] Cell cell_at(Vec2 grid) const {
    // Unlike std::clamp, these send NaN to an edge.
    const double x = std::min(last_.x, std::max(0.0, grid.x));
    const double y = std::min(last_.y, std::max(0.0, grid.y));
    const auto column = std::min(static_cast<std::int64_t>(x), size_.columns - 2);
    const auto row = std::min(static_cast<std::int64_t>(y), size_.rows - 2);
    const double right = x - static_cast<double>(column);
    const double down = y - static_cast<double>(row);
    const auto upper = static_cast<std::size_t>(row * size_.columns + column);
    const std::size_t lower = upper + size_.columns;
    return {{upper, upper + 1, lower, lower + 1},
            {(1 - right) * (1 - down), right * (1 - down), (1 - right) * down, right * down}};
  }

  [[nodiscard]] double height_m(const Cell& cell) const {
    double levels = 0;
    for (std::size_t corner = 0; corner < cell.samples.size(); ++corner) {
      levels += cell.weights[corner] * samples_[cell.samples[corner]];
    }
    return placement_.floor_m + levels * level_m_;
  }

  std::shared_ptr<const Heightmap> heights_;
  std::shared_ptr<const Normals> normals_;
  std::span<const Sample> samples_;
  MapSize size_;
  Vec2 last_;  ///< The last column and row.
  MapPlacement placement_;
  double level_m_;
  bool zero_is_hole_;
};

}  // namespace

Normals normals_of(const Heightmap& heights, const NormalOptions& options) {
  Normals normals(3 * heights.size.count());
  normal_map(heights.view(), options, normals);
  return normals;
}

SamplerPtr make_relief(std::shared_ptr<const Heightmap> heights,
                       std::shared_ptr<const Normals> normals, MapPlacement placement,
                       bool zero_is_hole) {
  return std::visit(
      [&]<class Sample>(const std::vector<Sample>&) -> SamplerPtr {
        return std::make_shared<Relief<Sample>>(heights, normals, placement, zero_is_hole);
      },
      heights->samples);
}

}  // namespace feelbench
