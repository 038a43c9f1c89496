#pragma once

#include "feelbench/registry.hpp"

namespace feelbench {

ScenarioType jump_scenario();

}  // namespace feelbench
