#pragma once

#include <pybind11/pybind11.h>

#include <span>

#include "feelbench/batch.hpp"

// A batch's `info` in Gymnasium's form: an array over the worlds for each key, and beside it, under
// "_key", a mask of those that have a value. `wanted` is such a mask.

namespace feelbench::bindings {

/// The seed and the drawn parameters.
pybind11::dict start_info(const Batch& batch, std::span<const bool> wanted);

/// The first seat's reward terms and, where an episode has ended, its metrics and hash.
pybind11::dict step_info(const Batch& batch, std::span<const bool> wanted);

}  // namespace feelbench::bindings
