#pragma once

#include <span>

#include "feelbench/canvas.hpp"
#include "games/tops/top.hpp"

namespace feelbench::tops {

struct PointLight {
  Vec2 position_m;
  double z_m = 0;
  double strength = 1;  ///< At 1, it fully lights what faces it from a metre away.
};

/// Fills the canvas's view with terrain seen from above, lit by its normals from the upper left and
/// by any point lights. Higher ground is paler, and holes are dark.
void draw_terrain(const Sampler& terrain, Canvas& canvas, std::span<const PointLight> lights = {});

/// A top looks larger the higher it is. Its shadow has its true size, and it leaves that as it
/// leaves the ground. Returns the radius drawn.
double draw_top(const TopState& top, double radius_m, Colour colour, Canvas& canvas);

/// An inset at the upper right: the ground along a line through a top, and the top, from the side.
void draw_section(const Sampler& terrain, Vec2 from_m, Vec2 to_m, const TopState& top,
                  double radius_m, double highest_m, Canvas& canvas);

/// An arc round a top, which is a whole circle at a share of 1.
void draw_gauge(Vec2 centre_m, double radius_m, double share, Canvas& canvas);

}  // namespace feelbench::tops
