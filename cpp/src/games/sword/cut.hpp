#pragma once

#include <array>
#include <span>

#include "feelbench/body.hpp"

namespace feelbench::sword {

/// The pieces of a convex body to the left and to the right of a blow, anticlockwise and in the
/// world. One is empty if the blow only touches a corner.
std::array<Polygon, 2> cut_in_two(std::span<const Vec2> corners_m, Vec2 through_m, Vec2 direction);

double area_m2(const Polygon& piece);

}  // namespace feelbench::sword
