#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/vec3.hpp"

namespace feelbench {

/// Spheres in an engine's broad phase, which only rays meet. An engine without 3D ignores z, and
/// sees circles. See World::ray_targets().
class RayTargets {
 public:
  virtual ~RayTargets() = default;

  /// Appends the index of every sphere that a segment enters from outside. Without 3D, a segment
  /// straight along z finds the circles round its point.
  virtual void cast(Vec3 from_m, Vec3 to_m, std::vector<std::uint32_t>& hits) const = 0;
};

std::unique_ptr<RayTargets> make_box2d_ray_targets(std::span<const Sphere> spheres);
std::unique_ptr<RayTargets> make_bullet_ray_targets(std::span<const Sphere> spheres);

}  // namespace feelbench
