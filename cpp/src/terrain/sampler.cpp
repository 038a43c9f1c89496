#include "terrain/sampler.hpp"

#include <algorithm>

namespace feelbench {

Patch Sampler::slopes_at(const Patch& points_m) const {
  Patch slopes;
  std::ranges::transform(points_m, slopes.begin(), [&](Vec2 it) { return at(it).slope; });
  return slopes;
}

std::optional<double> first_above(const Sampler& terrain, const Path& path, double from_m,
                                  double to_m, double level_m) {
  double stride_m = to_m - from_m;
  while (from_m < to_m) {
    const double end_m = std::min(to_m, from_m + std::max(stride_m, kPathResolutionM / 2));
    if (terrain.range(path.at(from_m), path.at(end_m)).high_m <= level_m) {
      from_m = end_m;
      stride_m *= 2;
    } else if (stride_m > kPathResolutionM) {
      stride_m /= 2;
    } else if (terrain.at(path.at(end_m)).height_m > level_m) {
      return end_m;
    } else {
      from_m = end_m;
    }
  }
  return std::nullopt;
}

}  // namespace feelbench
