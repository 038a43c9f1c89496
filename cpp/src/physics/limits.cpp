#include "physics/limits.hpp"

#include <fmt/core.h>

#include <numbers>

#include "feelbench/error.hpp"
#include "physics/backend.hpp"
#include "physics/geometry.hpp"

namespace feelbench {
namespace {

constexpr double kThinnestM = 0.02;
constexpr double kWidestM = 10'000;

void check_shape(const Circle& circle) {
  check_range("a circle's radius_m", circle.radius_m, kThinnestM / 2, kWidestM / 2);
}

void check_shape(const Box& box) {
  check_range("a box's width", box.size_m.x, kThinnestM, kWidestM);
  check_range("a box's height", box.size_m.y, kThinnestM, kWidestM);
}

void check_shape(const Polygon& polygon) {
  check_range("a polygon's number of corners", static_cast<double>(polygon.corners_m.size()), 3, 8);
  for (const Vec2 corner : polygon.corners_m) {
    check_range("a corner's distance from its body", length(corner), 0, kWidestM / 2);
  }
  const std::vector<Vec2> corners = anticlockwise(polygon);
  if (!is_convex(corners)) {
    throw BadInput("a polygon must be convex, with no repeated corner and no three in a line");
  }
  if (inset(corners, 0).size() < corners.size() || inset(corners, kSkinM).size() < 3) {
    throw BadInput("a polygon must be about 2 cm thick or more, with corners 2 mm apart or more");
  }
}

}  // namespace

void check_range(std::string_view name, double value, double min, double max) {
  const bool in_range = value >= min && value <= max;
  if (!in_range) {
    throw BadInput(fmt::format("{} must be from {} to {}, not {}", name, min, max, value));
  }
}

void check(const BodyDef& def) {
  std::visit([](const auto& shape) { check_shape(shape); }, def.shape);
  if (!is_sane(def.state)) {
    throw BadInput(
        fmt::format("a body's position and velocity must be finite and within {}", kLargestState));
  }
  if (def.motion == Motion::fixed &&
      (def.state.velocity_m_s != Vec2{} || def.state.spin_rad_s != 0)) {
    throw BadInput("a fixed body cannot have a velocity; make it kinematic");
  }
  check_range("friction", def.friction, 0, 10);
  check_range("restitution", def.restitution, 0, 1);
  check_range("damping_per_s", def.damping_per_s, 0, 1e4);
  check_range("spin_damping_per_s", def.spin_damping_per_s, 0, 1e4);
}

void check(Mass mass) {
  check_range("mass_kg", mass.mass_kg, 1e-4, 1e9);
  check_range("inertia_kg_m2", mass.inertia_kg_m2, 1e-9, 1e18);
}

void check(const HingeDef& def) {
  if (def.a == def.b) {
    throw BadInput("a hinge needs two different bodies");
  }
  check_range("a pivot's distance from the origin", length(def.pivot_m), 0, kLargestState);
  if (def.limits) {
    check_range("lower_rad", def.limits->lower_rad, -std::numbers::pi, std::numbers::pi);
    check_range("upper_rad", def.limits->upper_rad, def.limits->lower_rad, std::numbers::pi);
  }
}

}  // namespace feelbench
