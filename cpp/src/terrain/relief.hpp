#pragma once

#include <memory>
#include <vector>

#include "feelbench/normal_map.hpp"
#include "terrain/sampler.hpp"

namespace feelbench {

/// Where a map lies: centred on the origin, with row 0 at the greatest y.
struct MapPlacement {
  double spacing_m = 1;
  double height_m = 1;  ///< Of the samples' full range.
  double floor_m = 0;   ///< Of a sample of 0.

  [[nodiscard]] Vec2 point_m(MapSize size, std::int64_t row, std::int64_t column) const {
    return Vec2{static_cast<double>(2 * column + 1 - size.columns),
                static_cast<double>(size.rows - 1 - 2 * row)} *
           (spacing_m / 2);
  }

  /// For the normals of a map that lies here.
  [[nodiscard]] NormalOptions normal_options(NormalMethod method) const {
    return {.height_scale = height_m, .spacing = spacing_m, .method = method};
  }
};

/// Unit normals with y up, as normal_map() writes them.
using Normals = std::vector<float>;

Normals normals_of(const Heightmap& heights, const NormalOptions& options);

/// An image as terrain. Heights and normals are each interpolated bilinearly, as Dyzx does it.
/// Past its edges it is a hole, with the heights of those edges.
SamplerPtr make_relief(std::shared_ptr<const Heightmap> heights,
                       std::shared_ptr<const Normals> normals, MapPlacement placement,
                       bool zero_is_hole);

}  // namespace feelbench
