#include "feelbench/registry.hpp"
#include "games/blade/scenarios.hpp"
#include "games/platformer/scenarios.hpp"
#include "games/robot/scenarios.hpp"
#include "games/sword/scenarios.hpp"
#include "games/tops/scenarios.hpp"

namespace feelbench {

const Registry& builtin_scenarios() {
  static const Registry builtin = [] {
    Registry registry;
    registry.add(platformer::jump_scenario());
    registry.add(platformer::course_scenario());
    registry.add(platformer::chase_scenario());
    registry.add(sword::sword_swing_scenario());
    registry.add(sword::sword_clash_scenario());
    registry.add(sword::sword_duel_scenario());
    registry.add(tops::normals_scenario());
    registry.add(tops::wall_ride_scenario());
    registry.add(tops::top_battle_scenario());
    registry.add(blade::slice_scenario());
    registry.add(blade::gravity_runner_scenario());
    registry.add(robot::ragdoll_scenario());
    registry.add(robot::biped_scenario());
    registry.add(robot::rope_scenario());
    registry.add(sword::sword_match_scenario());
    registry.add(robot::grapple_scenario());
    registry.add(platformer::seeded_course_scenario());
    return registry;
  }();
  return builtin;
}

}  // namespace feelbench
