#pragma once

#include <memory>

#include "games/character/character.hpp"
#include "games/robot/hook.hpp"

namespace feelbench::robot {

/// A grappler's actions, after those of Character::all_actions().
enum GrappleAction : std::uint8_t { kAimX = character::Character::kMoveY + 1, kAimY, kFire };

/// Crosses a cave from what CaveView and the first ray show. It knows its own hook and gravity.
std::unique_ptr<Bot> make_cave_bot(const HookTuning& hook, double gravity_m_s2);

}  // namespace feelbench::robot
