#pragma once

#include "feelbench/normal_map.hpp"
#include "terrain/workers.hpp"

namespace feelbench {

/// Dyzx's smoothing: a coarse copy of the map gives the control points of a uniform B-spline of
/// order 5, which is sampled back at full size, as floats in the samples' own unit.
Heightmap spline_surface(const HeightView& heights, Border border, const Workers& workers);

}  // namespace feelbench
