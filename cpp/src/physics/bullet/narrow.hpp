#pragma once

#include <LinearMath/btTransform.h>

#include <cmath>

#include "core/angle.hpp"
#include "core/vec3.hpp"

namespace feelbench {

/// In Bullet's precision.
inline btScalar narrow(double value) { return static_cast<btScalar>(value); }
inline btVector3 narrow(Vec3 v) { return {narrow(v.xy.x), narrow(v.xy.y), narrow(v.z)}; }

// Between the plane and Bullet's space.
inline btVector3 lift(Vec2 v, double z = 0) { return narrow({v, z}); }
inline Vec2 flatten(const btVector3& v) { return {v.x(), v.y()}; }

inline btTransform pose_of(Vec2 position_m, double angle_rad) {
  const btScalar cos = narrow(std::cos(angle_rad));
  const btScalar sin = narrow(std::sin(angle_rad));
  return btTransform(btMatrix3x3(cos, -sin, 0, sin, cos, 0, 0, 0, 1), lift(position_m));
}

/// Bullet has only an orientation, so this is the angle with it that is nearest to `near_rad`.
inline double angle_of(const btTransform& pose, double near_rad) {
  const double wrapped_rad = std::atan2(pose.getBasis()[1].x(), pose.getBasis()[0].x());
  return near_rad + wrapped(wrapped_rad - near_rad);
}

}  // namespace feelbench
