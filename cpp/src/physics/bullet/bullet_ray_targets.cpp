#include <btBulletCollisionCommon.h>

#include <deque>

#include "physics/bullet/light_dispatcher.hpp"
#include "physics/bullet/narrow.hpp"
#include "physics/ray_targets.hpp"

namespace feelbench {
namespace {

struct EveryHit final : btCollisionWorld::RayResultCallback {
  explicit EveryHit(std::vector<std::uint32_t>& into) : hits(into) {}

  btScalar addSingleResult(btCollisionWorld::LocalRayResult& hit, bool /*in_world*/) override {
    hits.push_back(static_cast<std::uint32_t>(hit.m_collisionObject->getUserIndex()));
    return 1;  // Goes on to the ray's end.
  }

  std::vector<std::uint32_t>& hits;
};

class BulletRayTargets final : public RayTargets {
 public:
  explicit BulletRayTargets(std::span<const Sphere> spheres)
      : world_(&dispatcher_, &broad_phase_, dispatcher_.getCollisionConfiguration()) {
    broad_phase_.m_deferedcollide = true;  // Nothing will ask for overlapping pairs.
    for (const Sphere& sphere : spheres) {
      Target& target = targets_.emplace_back(narrow(sphere.radius_m));
      target.body.setCollisionShape(&target.shape);
      target.body.getWorldTransform().setOrigin(narrow(sphere.centre_m));
      target.body.setUserIndex(static_cast<int>(targets_.size() - 1));
      world_.addCollisionObject(&target.body);
    }
  }

  void cast(Vec3 from_m, Vec3 to_m, std::vector<std::uint32_t>& hits) const override {
    const btVector3 from = narrow(from_m);
    const btVector3 to = narrow(to_m);
    if (from.distance(to) >= SIMD_EPSILON) {
      EveryHit every(hits);
      world_.rayTest(from, to, every);
    }
  }

 private:
  struct Target {
    explicit Target(btScalar radius_m) : shape(radius_m) {}

    btSphereShape shape;
    btCollisionObject body;
  };

  // The world goes first when these are destroyed, and looks at its bodies as it does.
  std::deque<Target> targets_;
  LightDispatcher dispatcher_;
  btDbvtBroadphase broad_phase_;
  btCollisionWorld world_;
};

}  // namespace

std::unique_ptr<RayTargets> make_bullet_ray_targets(std::span<const Sphere> spheres) {
  return std::make_unique<BulletRayTargets>(spheres);
}

}  // namespace feelbench
