#pragma once

#include "feelbench/registry.hpp"

namespace feelbench::tasks {

// Each is built on one of the games that are already in the registry.
ScenarioType platformer_task(const Registry& games);
ScenarioType runner_task(const Registry& games);
ScenarioType sword_task(const Registry& games);
ScenarioType top_task(const Registry& games);
ScenarioType biped_task(const Registry& games);
ScenarioType grapple_task(const Registry& games);

}  // namespace feelbench::tasks
