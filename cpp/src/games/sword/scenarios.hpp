#pragma once

#include "feelbench/registry.hpp"

namespace feelbench::sword {

ScenarioType sword_swing_scenario();
ScenarioType sword_clash_scenario();
ScenarioType sword_duel_scenario();
ScenarioType sword_match_scenario();

}  // namespace feelbench::sword
