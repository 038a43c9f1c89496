// The stages of a step that move and sweep bodies.

#include <cmath>
#include <span>

#include "physics/bullet/impact_guard.hpp"
#include "physics/bullet/planar_dynamics.hpp"
#include "physics/bullet/planar_ray.hpp"

namespace feelbench {
namespace {

constexpr auto kOverlapM = static_cast<btScalar>(kSweptOverlapM);

/// Damps implicitly, the step's forces included, so that terminal speed is exact at any dt.
void damp(PlanarBody& body, btScalar dt_s) {
  const btScalar kept = 1 / (1 + body.damping_per_s * dt_s);
  const btScalar spin_kept = 1 / (1 + body.spin_damping_per_s * dt_s);
  body.setLinearVelocity(body.getLinearVelocity() * kept);
  body.setAngularVelocity(body.getAngularVelocity() * spin_kept);
  body.applyCentralForce(body.getTotalForce() * (kept - 1));
  body.applyTorque(body.getTotalTorque() * (spin_kept - 1));
}

/// Where a body is heading, sparing one that need not turn Bullet's quaternions.
void predict(PlanarBody& body, btScalar dt_s, bool keeps_basis, btTransform& next) {
  if (keeps_basis && body.getAngularVelocity().z() == 0) {
    next = body.getWorldTransform();
    next.getOrigin() += body.getLinearVelocity() * dt_s;
  } else {
    body.predictIntegratedTransform(dt_s, next);
  }
}

/// Bullet rounds any other basis anew at each step.
bool is_upright(const PlanarBody& body) {
  return body.getWorldTransform().getBasis()[1] == btVector3(0, 1, 0);
}

/// Finds the first surface that a body's sweep runs into by more than the overlap.
struct FirstObstacle final : btCollisionWorld::ClosestConvexResultCallback {
  FirstObstacle(const PlanarBody& swept, const btVector3& from, const btVector3& to)
      : ClosestConvexResultCallback(from, to), body(swept) {
    m_collisionFilterGroup = body.getBroadphaseProxy()->m_collisionFilterGroup;
    m_collisionFilterMask = body.getBroadphaseProxy()->m_collisionFilterMask;
  }

  bool needsCollision(btBroadphaseProxy* proxy) const override {
    const auto* other = static_cast<const btCollisionObject*>(proxy->m_clientObject);
    return other != &body && ClosestConvexResultCallback::needsCollision(proxy) &&
           can_meet(body, *other);
  }

  btScalar addSingleResult(btCollisionWorld::LocalConvexResult& hit, bool in_world) override {
    const btVector3 blocked = (m_convexToWorld - m_convexFromWorld) * (1 - hit.m_hitFraction);
    if (-blocked.dot(hit.m_hitNormalLocal) <= kOverlapM ||
        !static_cast<const PlanarBody*>(hit.m_hitCollisionObject)
             ->has_surface(hit.m_hitNormalLocal)) {
      return m_closestHitFraction;
    }
    return ClosestConvexResultCallback::addSingleResult(hit, in_world);
  }

  const PlanarBody& body;
};

}  // namespace

bool PlanarDynamics::needs_sweep(const PlanarBody& body, const btVector3& from,
                                 const btVector3& to) const {
  constexpr btScalar kToleranceM = 0.002F;  // Twice the gap at which Bullet's sweep stops.
  const bool has_scenery = has_pieces_ || m_collisionObjects.size() > std::ssize(dynamic_);
  return has_scenery && body.getCcdMotionThreshold() > 0 &&
         from.distance2(to) > body.getCcdSquareMotionThreshold() &&
         may_touch(broad_phase_, {from, to, body.getCcdSweptSphereRadius() + kToleranceM},
                   body.getBroadphaseProxy()->m_collisionFilterMask, &body);
}

void PlanarDynamics::predictUnconstraintMotion(btScalar dt_s) {
  if (!matched_) {
    btDiscreteDynamicsWorld::predictUnconstraintMotion(dt_s);
    return;
  }
  for (PlanarBody* body : dynamic_) {
    if (body->damping_per_s + body->spin_damping_per_s > 0) {
      damp(*body, dt_s);
    }
    predict(*body, dt_s, true, body->getInterpolationWorldTransform());
  }
}

// A sweep takes what it hits to be at rest, so it would hold back a body that follows another.
template <class Stage>
void PlanarDynamics::sweeping_scenery_only(Stage stage) {
  for (PlanarBody* body : dynamic_) {
    body->getBroadphaseProxy()->m_collisionFilterMask &= scenery_filter(kAllLayers);
  }
  stage();
  for (PlanarBody* body : dynamic_) {
    int& mask = body->getBroadphaseProxy()->m_collisionFilterMask;
    mask = any_filter(static_cast<Layers>(static_cast<unsigned>(mask) >> 16U));
  }
}

void PlanarDynamics::createPredictiveContacts(btScalar dt_s) {
  if (!sweeps_) {
    btDiscreteDynamicsWorld::createPredictiveContacts(dt_s);
    return;
  }
  releasePredictiveContacts();
  sweeping_scenery_only([&] {
    for (PlanarBody* body : dynamic_) {
      if (needs_sweep(*body, body->getWorldTransform().getOrigin(),
                      body->getInterpolationWorldTransform().getOrigin())) {
        btRigidBody* swept = body;
        createPredictiveContactsInternal(&swept, 1, dt_s);
      }
    }
  });
  // A predictive contact brakes a body before it arrives, which would rob a bounce of its speed.
  for (int i = 0; i < m_predictiveManifolds.size(); ++i) {
    if (bouncier_of(*m_predictiveManifolds[i]) > 0) {
      m_predictiveManifolds[i]->clearManifold();
    }
  }
}

void PlanarDynamics::integrateTransforms(btScalar dt_s) {
  const bool is_continuous = getDispatchInfo().m_useContinuous;
  const std::span movers(m_nonStaticRigidBodies.size() > 0 ? &m_nonStaticRigidBodies[0] : nullptr,
                         m_nonStaticRigidBodies.size());
  for (btRigidBody* mover : movers) {
    auto& body = *static_cast<PlanarBody*>(mover);
    body.departure = body.getWorldTransform();
    body.expected_m =
        (is_continuous ? body.getInterpolationWorldTransform() : body.departure).getOrigin();
  }
  move_bodies(dt_s);

  const Guarded guarded{.fast = is_continuous && fast_bodies_ > 0, .scenery = sweeps_};
  hasty_.clear();
  for (btRigidBody* mover : movers) {
    auto& body = *static_cast<PlanarBody*>(mover);
    const btVector3& end_m = body.getWorldTransform().getOrigin();
    const btScalar swing_m = std::abs(body.getAngularVelocity().z()) * dt_s * body.reach_m;
    body.travel_m = end_m.distance(body.departure.getOrigin()) + swing_m;
    if (is_hasty(body)) {
      hasty_.push_back(&body);
    }
    if (end_m.distance(body.expected_m) + swing_m > gContactBreakingThreshold) {
      keep_in_bounds(body);
    }
  }
  if (!hasty_.empty() && (guarded.fast || guarded.scenery)) {
    stop_at_impacts(hasty_, guarded, broad_phase_);
  }
}

void PlanarDynamics::keep_in_bounds(PlanarBody& body) {
  btVector3 low;
  btVector3 high;
  body.shape->getAabb(body.getWorldTransform(), low, high);
  const btDbvtNode& leaf = *static_cast<btDbvtProxy*>(body.getBroadphaseHandle())->leaf;
  if (!leaf.volume.Contain(btDbvtVolume::FromMM(low, high))) {
    updateSingleAabb(&body);
  }
}

void PlanarDynamics::move_bodies(btScalar dt_s) {
  // Platforms move first, so that their riders are swept against where they end up.
  for (PlanarBody* body : kinematic_) {
    btTransform next;
    predict(*body, dt_s, is_upright(*body), next);
    body->setWorldTransform(next);
    body->setInterpolationWorldTransform(next);
    updateSingleAabb(body);
  }
  if (!sweeps_) {
    btDiscreteDynamicsWorld::integrateTransforms(dt_s);
    return;
  }
  sweeping_scenery_only([&] {
    for (PlanarBody* body : dynamic_) {
      btTransform next;
      predict(*body, dt_s, is_upright(*body), next);
      next.setOrigin(slide(*body, next.getOrigin()));
      body->proceedToTransform(next);
    }
  });
}

btVector3 PlanarDynamics::slide(const PlanarBody& body, btVector3 to) const {
  constexpr int kMostSurfaces = 3;
  const btMatrix3x3& upright = btMatrix3x3::getIdentity();
  btVector3 from = body.getWorldTransform().getOrigin();
  for (int surfaces = 0; surfaces < kMostSurfaces; ++surfaces) {
    if (!needs_sweep(body, from, to)) {
      return to;
    }
    const btSphereShape core(body.getCcdSweptSphereRadius());
    FirstObstacle obstacle(body, from, to);
    convexSweepTest(&core, btTransform(upright, from), btTransform(upright, to), obstacle);
    if (!obstacle.hasHit()) {
      return to;
    }
    const btVector3 normal = obstacle.m_hitNormalWorld * body.getLinearFactor();
    from = from.lerp(to, obstacle.m_closestHitFraction);
    to -= normal * ((to - from).dot(normal) + kOverlapM / 2);
  }
  return from;
}

}  // namespace feelbench
