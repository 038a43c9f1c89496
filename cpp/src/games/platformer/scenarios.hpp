#pragma once

#include "feelbench/registry.hpp"

namespace feelbench::platformer {

ScenarioType jump_scenario();
ScenarioType course_scenario();
ScenarioType seeded_course_scenario();
ScenarioType chase_scenario();

}  // namespace feelbench::platformer
