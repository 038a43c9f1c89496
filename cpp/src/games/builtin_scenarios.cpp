#include "feelbench/registry.hpp"
#include "games/blade/scenarios.hpp"
#include "games/engine/scenarios.hpp"
#include "games/platformer/scenarios.hpp"
#include "games/robot/scenarios.hpp"
#include "games/sword/scenarios.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tops/scenarios.hpp"

namespace feelbench {

const Registry& builtin_scenarios() {
  static const Registry builtin = [] {
    Registry registry;
    const auto add = [&](ScenarioType type, SolverWork work) {
      type.solver_work = work;
      registry.add(std::move(type));
    };
    using enum SolverWork;
    add(platformer::jump_scenario(), contacts);
    add(platformer::course_scenario(), contacts);
    add(platformer::chase_scenario(), contacts);
    add(sword::sword_swing_scenario(), none);
    add(sword::sword_clash_scenario(), contacts);
    add(sword::sword_duel_scenario(), contacts);
    add(tops::normals_scenario(), none);
    add(tops::wall_ride_scenario(), contacts);
    add(tops::top_battle_scenario(), contacts);
    add(blade::slice_scenario(), none);
    add(blade::gravity_runner_scenario(), contacts);
    add(robot::ragdoll_scenario(), joints);
    add(robot::biped_scenario(), joints);
    add(robot::rope_scenario(), joints);
    add(sword::sword_match_scenario(), contacts);
    add(robot::grapple_scenario(), joints);
    add(platformer::seeded_course_scenario(), contacts);
    add(engine::engine_trial_scenario(), joints);
    for (const auto task : {tasks::platformer_task, tasks::runner_task, tasks::sword_task,
                            tasks::top_task, tasks::biped_task, tasks::grapple_task}) {
      registry.add(task(registry));
    }
    return registry;
  }();
  return builtin;
}

}  // namespace feelbench
