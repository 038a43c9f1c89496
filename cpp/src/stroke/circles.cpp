#include <fmt/core.h>

#include "feelbench/error.hpp"
#include "stroke/checks.hpp"
#include "stroke/circle_columns.hpp"

namespace feelbench {

void Circles::add(Vec2 centre_px, double radius_px) {
  const bool is_valid = is_in_reach(centre_px) && radius_px >= 0 && radius_px <= kFurthestPx;
  if (!is_valid) {
    throw BadInput(fmt::format(
        "circle {} must be finite and within {:g} px, with a radius of 0 or more, not ({}, {}, {})",
        size_, kFurthestPx, centre_px.x, centre_px.y, radius_px));
  }
  if (size_ == x_.size()) {
    if (size_ >= kMost) {
      throw BadInput(fmt::format("a stroke can be tested against up to {} circles", kMost));
    }
    for (std::vector<double>* column : {&x_, &y_, &radii_}) {
      column->resize(size_ + CircleColumns::kWidestVector);
    }
  }
  x_[size_] = centre_px.x;
  y_[size_] = centre_px.y;
  radii_[size_] = radius_px;
  ++size_;
}

}  // namespace feelbench
