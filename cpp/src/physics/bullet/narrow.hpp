#pragma once

#include <LinearMath/btVector3.h>

#include "core/vec3.hpp"

namespace feelbench {

/// In Bullet's precision.
inline btScalar narrow(double value) { return static_cast<btScalar>(value); }
inline btVector3 narrow(Vec3 v) { return {narrow(v.xy.x), narrow(v.xy.y), narrow(v.z)}; }

}  // namespace feelbench
