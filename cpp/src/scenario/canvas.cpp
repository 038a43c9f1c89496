#include "feelbench/canvas.hpp"

#include "feelbench/scenario.hpp"
#include "feelbench/world.hpp"

namespace feelbench {

void Canvas::add_bodies(const World& world, Colour moving) {
  for (const BodyId body : world.bodies()) {
    add_shape(world.shape(body), world.state(body),
              world.motion(body) == Motion::dynamic ? moving : kScenery);
  }
}

void Canvas::add_shape(const Shape& shape, const BodyState& state, Colour colour) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    marks.emplace_back(Dot{state.position_m, circle->radius_m, colour});
    return;
  }
  Fill fill{.colour = colour};
  if (const auto* box = std::get_if<Box>(&shape)) {
    const auto [x, y] = box->size_m / 2;
    fill.corners = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
  } else {
    fill.corners = std::get<Polygon>(shape).corners_m;
  }
  for (Vec2& corner : fill.corners) {
    corner = state.position_m + rotated(corner, state.angle_rad);
  }
  marks.emplace_back(std::move(fill));
}

void Scenario::draw(const World& world, Canvas& canvas) const { canvas.add_bodies(world); }

}  // namespace feelbench
