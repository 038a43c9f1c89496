#pragma once

#include "feelbench/canvas.hpp"
#include "games/tops/top.hpp"

namespace feelbench {

/// Fills the canvas's view with terrain seen from above, lit from the upper left. Holes are dark.
void draw_terrain(const Sampler& terrain, Canvas& canvas);

/// A top over its shadow, which it leaves as it leaves the ground.
void draw_top(const TopState& top, double radius_m, Colour colour, Canvas& canvas);

}  // namespace feelbench
