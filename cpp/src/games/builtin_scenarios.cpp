#include "feelbench/registry.hpp"
#include "games/platformer/jump.hpp"

namespace feelbench {

const Registry& builtin_scenarios() {
  static const Registry builtin = [] {
    Registry registry;
    registry.add(jump_scenario());
    return registry;
  }();
  return builtin;
}

}  // namespace feelbench
