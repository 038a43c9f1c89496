#pragma once

#include <pybind11/pybind11.h>

namespace feelbench::bindings {

/// Adds Draft, which gathers a sweep's arguments, and Job, which runs it.
void bind_sweeps(pybind11::module_& module);

}  // namespace feelbench::bindings
