#pragma once

#include "feelbench/registry.hpp"

namespace feelbench::robot {

ScenarioType ragdoll_scenario();
ScenarioType biped_scenario();
ScenarioType rope_scenario();
ScenarioType grapple_scenario();

}  // namespace feelbench::robot
