#pragma once

#include <BulletCollision/CollisionDispatch/btCollisionWorld.h>

#include "physics/bullet/broad_phase.hpp"

namespace feelbench {

/// Does as btCollisionWorld::rayTest for a ray in the plane, but clips it against boxes and
/// polygons. Bullet would sweep a point at them, as at any convex shape.
void cast_planar_ray(const BroadPhase& broad_phase,
                     btCollisionWorld::ClosestRayResultCallback& ray);

/// The way that a circle goes.
struct Swath {
  btVector3 from;
  btVector3 to;
  btScalar radius_m = 0;
};

/// False only if it misses every body that `filter` lets in, other than `self`. That is far cheaper
/// to learn here than from a sweep.
bool may_touch(const BroadPhase& broad_phase, const Swath& swath, int filter,
               const btCollisionObject* self = nullptr);

}  // namespace feelbench
