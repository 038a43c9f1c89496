#include "physics/bullet/planar_dynamics.hpp"

#include <algorithm>
#include <cmath>

#include "physics/bullet/solver.hpp"
#include "physics/impact.hpp"

namespace feelbench {
namespace {

// The matched profile takes Box2D's figure.
constexpr btScalar kShortestSweptTravelM = 0.005F;

/// Bullet searches its lists for what it removes. These keep each item's place in its spare number.
int place_of(const btRigidBody& body) { return body.getUserIndex2(); }
int place_of(const btTypedConstraint& hinge) { return hinge.getUserConstraintId(); }
void set_place(btRigidBody& body, int place) { body.setUserIndex2(place); }
void set_place(btTypedConstraint& hinge, int place) { hinge.setUserConstraintId(place); }

template <class Item>
void unlist(btAlignedObjectArray<Item*>& list, const Item& item) {
  Item* last = list[list.size() - 1];
  list[place_of(item)] = last;
  set_place(*last, place_of(item));
  list.pop_back();
}

}  // namespace

PlanarDynamics::PlanarDynamics(btCollisionDispatcher* dispatcher, BroadPhase* broad_phase,
                               btConstraintSolver* solver, const WorldDef& def)
    : btDiscreteDynamicsWorld(dispatcher, broad_phase, solver,
                              dispatcher->getCollisionConfiguration()),
      broad_phase_(*broad_phase),
      matched_(def.profile == EngineProfile::matched),
      sweeps_(matched_ && def.continuous) {
  setGravity({0, 0, 0});
  setForceUpdateAllAabbs(false);
  getDispatchInfo().m_useContinuous = def.continuous;
  configure(getSolverInfo(), def);
  if (matched_) {
    getDispatchInfo().m_allowedCcdPenetration = static_cast<btScalar>(kSweptOverlapM);
  }
}

PlanarDynamics::~PlanarDynamics() { releasePredictiveContacts(); }

void PlanarDynamics::set_material(PlanarBody& body, const BodyDef& def) const {
  // Bullet multiplies two frictions, so square roots give the geometric mean.
  body.setFriction(static_cast<btScalar>(matched_ ? std::sqrt(def.friction) : def.friction));
  body.setRestitution(static_cast<btScalar>(def.restitution));
  if (!matched_) {
    body.setDamping(body.damping_per_s, body.spin_damping_per_s);
  }
}

void PlanarDynamics::add(PlanarBody& body, const BodyDef& def) {
  set_material(body, def);
  fast_bodies_ += def.fast ? 1 : 0;
  if (def.motion != Motion::fixed) {
    body.setActivationState(DISABLE_DEACTIVATION);
    set_place(body, m_nonStaticRigidBodies.size());
  }
  if (def.motion == Motion::dynamic) {
    // A threshold of 0 turns the sweep of its sphere off, and leaves it to stop_at_impacts().
    const btScalar radius_m = body.getCcdSweptSphereRadius();
    const btScalar shortest_m = body.fast || body.is_offset ? 0 : kShortestSweptTravelM;
    body.setCcdMotionThreshold(matched_ || body.fast ? std::min(radius_m, shortest_m) : radius_m);
    body.place = dynamic_.insert(dynamic_.end(), &body);
    addRigidBody(&body, dynamic_filter(def.layers), any_filter(def.collides_with));
    return;
  }
  if (def.motion == Motion::kinematic) {
    body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    body.place = kinematic_.insert(kinematic_.end(), &body);
  }
  addRigidBody(&body, scenery_filter(def.layers), dynamic_filter(def.collides_with));
}

void PlanarDynamics::remove(PlanarBody& body) {
  releasePredictiveContacts();
  fast_bodies_ -= body.fast ? 1 : 0;
  if (!body.isStaticObject()) {
    (body.isKinematicObject() ? kinematic_ : dynamic_).erase(body.place);
    unlist<btRigidBody>(m_nonStaticRigidBodies, body);
  }
  btCollisionWorld::removeCollisionObject(&body);  // NOLINT(bugprone-parent-virtual-call)
}

// Each step walks the world's list of bodies several times, so a fixed piece is only in the broad
// phase.
void PlanarDynamics::add(SceneryPiece& piece, const BodyDef& def) {
  has_pieces_ = true;
  if (def.motion != Motion::fixed) {
    add(static_cast<PlanarBody&>(piece), def);
    return;
  }
  set_material(piece, def);
  piece.setActivationState(ISLAND_SLEEPING);
  btVector3 low;
  btVector3 high;
  piece.shape->getAabb(piece.getWorldTransform(), low, high);
  piece.setBroadphaseHandle(broad_phase_.createProxy(
      low, high, piece.shape->getShapeType(), static_cast<btCollisionObject*>(&piece),
      scenery_filter(def.layers), dynamic_filter(def.collides_with), m_dispatcher1));
}

void PlanarDynamics::remove(SceneryPiece& piece) {
  if (piece.isStaticObject()) {
    releasePredictiveContacts();
    broad_phase_.destroyProxy(piece.getBroadphaseHandle(), m_dispatcher1);
  } else {
    remove(static_cast<PlanarBody&>(piece));
  }
}

void PlanarDynamics::add(btTypedConstraint& hinge, bool bodies_collide) {
  set_place(hinge, m_constraints.size());
  addConstraint(&hinge, !bodies_collide);
  if (bodies_collide) {
    return;
  }
  // Bullet stops looking for their contacts, but would go on solving those that it has.
  btOverlappingPairCache& pairs = *getPairCache();
  if (btBroadphasePair* pair = pairs.findPair(hinge.getRigidBodyA().getBroadphaseHandle(),
                                              hinge.getRigidBodyB().getBroadphaseHandle())) {
    pairs.cleanOverlappingPair(*pair, m_dispatcher1);
  }
}

void PlanarDynamics::remove(btTypedConstraint& hinge) {
  unlist(m_constraints, hinge);
  hinge.getRigidBodyA().removeConstraintRef(&hinge);
  hinge.getRigidBodyB().removeConstraintRef(&hinge);
}

void PlanarDynamics::set_collides_with(PlanarBody& body, Layers layers) {
  body.getBroadphaseProxy()->m_collisionFilterMask =
      body.isStaticOrKinematicObject() ? dynamic_filter(layers) : any_filter(layers);
  refreshBroadphaseProxy(&body);
}

void PlanarDynamics::step(btScalar dt_s) {
  for (PlanarBody* body : dynamic_) {
    body->applyGravity();
  }
  internalSingleStepSimulation(dt_s);
  for (PlanarBody* body : dynamic_) {
    body->clearForces();
  }
}

}  // namespace feelbench
