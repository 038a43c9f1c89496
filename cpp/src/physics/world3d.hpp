#pragma once

#include <functional>
#include <memory>

#include "core/vec3.hpp"
#include "feelbench/world.hpp"

namespace feelbench {

/// Ground made of two triangles to each cell of a grid that has a corner at the origin.
struct Heightfield {
  std::function<double(Vec2)> height_m;  ///< Asked only at the corners of cells.
  Vec2 cell_m{1, 1};
  Vec2 reach_m{100, 100};  ///< From the origin to its edges.
  double lowest_m = 0;
  double highest_m = 0;
};

/// One frictionless ball of 1 kg on a heightfield.
struct World3dDef {
  Heightfield ground;
  double gravity_m_s2 = 9.81;
  double radius_m = 0.5;
  double restitution = 0;
  double damping_per_s = 0;
  Vec3 position_m;  ///< Of its centre.
  Vec3 velocity_m_s;
};

/// The 3D part of a World, which steps it and watches it for divergence. See World::add_3d().
class World3d {
 public:
  virtual ~World3d() = default;

  [[nodiscard]] virtual Vec3 position_m() const = 0;
  [[nodiscard]] virtual Vec3 velocity_m_s() const = 0;
  /// Whether the ball was within a centimetre of the ground as the last step began.
  [[nodiscard]] virtual bool touching() const = 0;

  virtual void add_velocity(Vec3 change_m_s) = 0;
  virtual void step(double dt_s) = 0;
};

std::unique_ptr<World3d> make_bullet_world3d(const WorldDef& world, World3dDef def);

}  // namespace feelbench
