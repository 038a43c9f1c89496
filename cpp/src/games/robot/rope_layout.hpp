#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/branch.hpp"
#include "games/robot/belt.hpp"

namespace feelbench::robot {

/// The solids that a rope swings among, and where it starts.
struct RopeLayout {
  static constexpr double kBallM = 0.25;  ///< The radius of the player, and of a loose hook.

  std::vector<Solid> solids;
  std::vector<Triangle> triangles;  ///< Of all the solids, for the engine.
  std::vector<Vec2> hearts_m;       ///< A point well inside each solid.
  std::vector<Vec2> route_m;        ///< From the hook to the player, clear of the solids.
  std::optional<Belt> belt;         ///< If the hook is in an edge.
  double hook_mass_kg = 0;          ///< Above 0 if it is loose.
  Vec2 velocity_m_s;                ///< The player's.
};

/// From a tree parameter: a built-in layout's name, or a layout of the user's. Throws BadInput.
RopeLayout read_rope_layout(const std::string& tree);

std::vector<std::string> builtin_layout_names();

/// From a table's `corners_m` and `conveyor_m_s`. A corner that repeats the next is left out, so an
/// outline may be closed or not.
Solid solid_in(const Branch& branch);

}  // namespace feelbench::robot
