#pragma once

#include "feelbench/canvas.hpp"
#include "games/blade/runner_view.hpp"
#include "stroke/camera.hpp"

// These draw on a canvas that is the game's screen, in pixels.

namespace feelbench {

void show_screen(Canvas& canvas);

/// A sphere as the camera sees it, unless the near plane cuts it.
void draw_sphere(const Camera& camera, const Sphere& sphere, Colour colour, Canvas& canvas);

/// The top of a platform, in stripes that show its speed.
void draw_platform(const Camera& camera, const PlatformView& platform, double width_m,
                   Canvas& canvas);

}  // namespace feelbench
