#pragma once

#include "feelbench/stroke.hpp"

namespace feelbench {

/// Circles as the kernels read them. A column can be read up to a whole vector's end.
struct CircleColumns {
  static constexpr std::size_t kWidestVector = 8;

  explicit CircleColumns(const Circles& circles)
      : x(circles.x_.data()),
        y(circles.y_.data()),
        radii(circles.radii_.data()),
        size(circles.size_) {}

  const double* x;
  const double* y;
  const double* radii;
  std::size_t size;
};

}  // namespace feelbench
