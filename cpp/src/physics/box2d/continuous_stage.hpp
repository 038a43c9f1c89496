#pragma once

#include <box2d/b2_world.h>

#include <span>

#include "feelbench/body.hpp"

namespace feelbench::box2d {

/// Ends a step that was taken with continuous collision off, just as it would have ended with that
/// on. `before` has each body's state as the step began, at the index in its user data.
///
/// Box2D searches every contact with scenery for a time of impact, even that of a body at rest,
/// which takes up to a third of a step. Here its search runs only if it could find one.
void run_continuous_stage(b2World& world, std::span<const BodyState> before, float dt_s,
                          int velocity_iterations);

}  // namespace feelbench::box2d
