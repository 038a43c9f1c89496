#pragma once

#include <pybind11/numpy.h>

#include "feelbench/heightmap.hpp"

namespace feelbench::bindings {

/// Of a C-contiguous 2-D array of uint8, uint16 or float32, which the Python layer has made sure
/// of.
HeightView view_of(const pybind11::array& heights);

/// Adds heightmaps, normal maps and samplers.
void bind_terrain(pybind11::module_& module);

}  // namespace feelbench::bindings
