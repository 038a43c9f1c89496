#pragma once

#include "feelbench/registry.hpp"

namespace feelbench {

/// The whole `feelbench` program, over these scenarios. Call it from main(), and return its result.
int run_command_line(const Registry& registry, int count, char** arguments);

}  // namespace feelbench
