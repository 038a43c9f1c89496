#pragma once

#include "feelbench/canvas.hpp"
#include "games/robot/hook.hpp"

namespace feelbench::robot {

/// Those near the canvas's view, with the platforms' tracks, the cables and the conveyors' teeth.
void draw_rocks(const Rocks& rocks, double now_s, Canvas& canvas);

/// With its rope, or else with a dotted line along its aim, as far as the hook would get.
void draw_grappler(Vec2 shown_m, Vec2 aim, const Hook& hook, const Rocks& rocks, double range_m,
                   Canvas& canvas);

}  // namespace feelbench::robot
