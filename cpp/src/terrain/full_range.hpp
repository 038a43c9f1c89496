#pragma once

#include <limits>
#include <type_traits>

#include "feelbench/heightmap.hpp"

namespace feelbench {

/// The sample that stands for a map's full height: the largest of an integer type, or a float's 1.
inline double full_range(const HeightView& heights) {
  return std::visit(
      []<class Sample>(std::span<const Sample>) -> double {
        return std::is_integral_v<Sample> ? std::numeric_limits<Sample>::max() : 1;
      },
      heights.samples);
}

}  // namespace feelbench
