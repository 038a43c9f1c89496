#pragma once

#include "feelbench/registry.hpp"

namespace feelbench {

ScenarioType slice_scenario();
ScenarioType gravity_runner_scenario();

}  // namespace feelbench
