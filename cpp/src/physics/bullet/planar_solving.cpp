// The stages of a step that solve contacts and joints.

#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>

#include <algorithm>

#include "physics/bullet/planar_dynamics.hpp"

namespace feelbench {
namespace {

btVector3 velocity_at(const btCollisionObject* body, const btVector3& point) {
  return btRigidBody::upcast(body)->getVelocityInLocalPoint(point -
                                                            body->getWorldTransform().getOrigin());
}

btVector3 acceleration_of(const btCollisionObject* object) {
  const btRigidBody& body = *btRigidBody::upcast(object);
  return body.getTotalForce() * body.getInvMass();
}

/// All that Bullet's solver does to a body with no contact or joint, to the last bit. Setting up
/// its islands for that would take a quarter of the step.
void accelerate(PlanarBody& body, btScalar dt_s) {
  const btVector3 no_impulse(0, 0, 0);
  body.setLinearVelocity(body.getLinearVelocity() + no_impulse + acceleration_of(&body) * dt_s);
  body.setAngularVelocity(body.getAngularVelocity() + no_impulse +
                          body.getTotalTorque() * body.getInvInertiaTensorWorld() * dt_s);
}

}  // namespace

btScalar PlanarDynamics::bouncier_of(const btPersistentManifold& manifold) {
  return std::max(manifold.getBody0()->getRestitution(), manifold.getBody1()->getRestitution());
}

void PlanarDynamics::mend_contacts() {
  for (int i = 0; i < m_dispatcher1->getNumManifolds(); ++i) {
    btPersistentManifold& manifold = *m_dispatcher1->getManifoldByIndexInternal(i);
    for (const btCollisionObject* body : {manifold.getBody0(), manifold.getBody1()}) {
      if (const SceneryPiece* piece = SceneryPiece::from(body)) {
        piece->mend(manifold);
      }
    }
  }
}

bool PlanarDynamics::is_unconstrained() const {
  for (int i = 0; i < m_dispatcher1->getNumManifolds(); ++i) {
    if (m_dispatcher1->getManifoldByIndexInternal(i)->getNumContacts() > 0) {
      return false;
    }
  }
  return m_constraints.size() == 0;
}

void PlanarDynamics::calculateSimulationIslands() {
  is_unconstrained_ = is_unconstrained();
  if (!is_unconstrained_) {
    btDiscreteDynamicsWorld::calculateSimulationIslands();
  }
}

void PlanarDynamics::solveConstraints(btContactSolverInfo& info) {
  if (is_unconstrained_) {
    for (PlanarBody* body : dynamic_) {
      accelerate(*body, info.m_timeStep);
    }
    return;
  }
  if (has_pieces_) {
    mend_contacts();
  }
  for (int i = 0; matched_ && i < m_dispatcher1->getNumManifolds(); ++i) {
    match_restitution(*m_dispatcher1->getManifoldByIndexInternal(i));
  }
  // Bullet searches all the hinges for those of each island.
  constexpr int kFewHinges = 256;
  m_islandManager->setSplitIslands(m_constraints.size() <= kFewHinges);
  btDiscreteDynamicsWorld::solveConstraints(info);
}

void PlanarDynamics::match_restitution(btPersistentManifold& manifold) const {
  const btScalar restitution = bouncier_of(manifold);
  for (int i = 0; restitution > 0 && i < manifold.getNumContacts(); ++i) {
    btManifoldPoint& point = manifold.getContactPoint(i);
    point.m_combinedRestitution = restitution;
    const btVector3 closing = velocity_at(manifold.getBody1(), point.m_positionWorldOnB) -
                              velocity_at(manifold.getBody0(), point.m_positionWorldOnA);
    const btScalar closing_m_s = closing.dot(point.m_normalWorldOnB);
    if (closing_m_s <= getSolverInfo().m_restitutionVelocityThreshold) {
      continue;
    }
    // A wide threshold finds contacts that are more than a step away.
    if (point.getDistance() > gContactBreakingThreshold &&
        point.getDistance() > closing_m_s * getSolverInfo().m_timeStep) {
      point.m_combinedRestitution = 0;
      continue;
    }
    // The solver takes any gap that is left off the rebound speed.
    point.setDistance(std::min<btScalar>(point.getDistance(), 0));
    // It also holds that speed against all forces for a whole step, which adds height to every
    // bounce. Box2D bounces partway through a step, and so holds it for half of one on average.
    const btVector3 pull =
        acceleration_of(manifold.getBody1()) - acceleration_of(manifold.getBody0());
    const btScalar lost_m_s = pull.dot(point.m_normalWorldOnB) * getSolverInfo().m_timeStep / 2;
    point.m_combinedRestitution = std::max<btScalar>(0, restitution - lost_m_s / closing_m_s);
  }
}

}  // namespace feelbench
