#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "physics/backend.hpp"
#include "physics/bullet/light_dispatcher.hpp"
#include "physics/bullet/narrow.hpp"
#include "physics/bullet/planar_dynamics.hpp"
#include "physics/geometry.hpp"

namespace feelbench {
namespace {

btVector3 lift(Vec2 v, double z = 0) { return {narrow(v.x), narrow(v.y), narrow(z)}; }
Vec2 flatten(const btVector3& v) { return {v.x(), v.y()}; }

btTransform pose_of(Vec2 position_m, double angle_rad) {
  const btScalar cos = narrow(std::cos(angle_rad));
  const btScalar sin = narrow(std::sin(angle_rad));
  return btTransform(btMatrix3x3(cos, -sin, 0, sin, cos, 0, 0, 0, 1), lift(position_m));
}

BodyId id_of(const btCollisionObject* body) {
  return {static_cast<Backend::Index>(body->getUserIndex())};
}

std::unique_ptr<btCollisionShape> make_shape(const Shape& shape, bool matched) {
  if (const auto* circle = std::get_if<Circle>(&shape)) {
    return std::make_unique<btSphereShape>(narrow(circle->radius_m));
  }
  // Deep enough that the shortest way out of an overlap is always within the plane.
  const double half_depth_m = 1 + inner_radius_m(shape);
  if (const auto* box = std::get_if<Box>(&shape)) {
    auto solid = std::make_unique<btBoxShape>(lift(box->size_m / 2, half_depth_m));
    if (matched) {
      solid->setMargin(narrow(kSkinM));
    }
    return solid;
  }
  auto hull = std::make_unique<btConvexHullShape>();
  if (matched) {
    hull->setMargin(narrow(kSkinM));
  }
  for (const Vec2 corner : inset(anticlockwise(std::get<Polygon>(shape)), matched ? kSkinM : 0)) {
    hull->addPoint(lift(corner, half_depth_m), false);
    hull->addPoint(lift(corner, -half_depth_m), false);
  }
  hull->recalcLocalAabb();
  return hull;
}

struct NearestHit final : btCollisionWorld::ClosestRayResultCallback {
  using ClosestRayResultCallback::ClosestRayResultCallback;

  bool needsCollision(btBroadphaseProxy* proxy) const override {
    return (proxy->m_collisionFilterGroup & m_collisionFilterMask) != 0;
  }
};

class BulletBackend final : public Backend {
 public:
  explicit BulletBackend(const WorldDef& def)
      : dynamics_(&dispatcher_, &broad_phase_, &solver_, def) {
    // Otherwise the depth that planar shapes are given would widen their contact margins.
    dispatcher_.setDispatcherFlags(0);
  }

  void set_gravity(Vec2 gravity_m_s2) override { dynamics_.setGravity(lift(gravity_m_s2)); }

  void add_body(Index index, const BodyDef& def, Mass mass) override {
    auto& body = slot_at(bodies_, index);
    body = std::make_unique<PlanarBody>(make_shape(def.shape, dynamics_.matched()), def);
    body->setUserIndex(static_cast<int>(index));
    body->setFlags(0);  // No gyroscopic term: it is zero in the plane.
    body->setLinearFactor({1, 1, 0});
    body->setAngularFactor({0, 0, 1});
    if (def.motion == Motion::dynamic) {
      set_mass(index, mass);
    }
    body->setCenterOfMassTransform(pose_of(def.state.position_m, def.state.angle_rad));
    set_velocity(index, def.state.velocity_m_s, def.state.spin_rad_s);
    dynamics_.add(*body, def);
  }

  void remove_body(Index body) override {
    dynamics_.remove(*bodies_[body]);
    bodies_[body].reset();
  }

  void set_pose(Index index, Vec2 position_m, double angle_rad) override {
    PlanarBody& body = *bodies_[index];
    body.setCenterOfMassTransform(pose_of(position_m, angle_rad));
    dynamics_.updateSingleAabb(&body);
  }

  void set_velocity(Index body, Vec2 velocity_m_s, double spin_rad_s) override {
    bodies_[body]->setLinearVelocity(lift(velocity_m_s));
    bodies_[body]->setAngularVelocity(lift({}, spin_rad_s));
  }

  void set_mass(Index index, Mass mass) override {
    PlanarBody& body = *bodies_[index];
    body.setMassProps(narrow(mass.mass_kg), lift({}, body.lock_rotation ? 0 : mass.inertia_kg_m2));
    body.updateInertiaTensor();
  }

  void set_radius(Index index, double radius_m) override {
    PlanarBody& body = *bodies_[index];
    static_cast<btSphereShape&>(*body.shape).setUnscaledRadius(narrow(radius_m));
    body.setCcdSweptSphereRadius(narrow(radius_m));
    // Contact points are kept from step to step, and these lie on the old surface.
    broad_phase_.getOverlappingPairCache()->cleanProxyFromPairs(body.getBroadphaseHandle(),
                                                                &dispatcher_);
    dynamics_.updateSingleAabb(&body);
  }

  void set_collides_with(Index body, Layers layers) override {
    dynamics_.set_collides_with(*bodies_[body], layers);
  }

  void apply_force(Index body, Vec2 force_n, double torque_n_m) override {
    bodies_[body]->applyCentralForce(lift(force_n));
    bodies_[body]->applyTorque(lift({}, torque_n_m));
  }

  void add_hinge(Index index, const HingeDef& def) override {
    PlanarBody& a = *bodies_[def.a.index];
    PlanarBody& b = *bodies_[def.b.index];
    const btTransform pivot = pose_of(def.pivot_m, 0);
    // Bullet measures its first body against its second.
    Hinge& hinge = slot_at(hinges_, index);
    hinge = {std::make_unique<btHingeConstraint>(b, a, b.getWorldTransform().inverseTimes(pivot),
                                                 a.getWorldTransform().inverseTimes(pivot))};
    if (def.limits) {
      hinge.constraint->setLimit(narrow(def.limits->lower_rad), narrow(def.limits->upper_rad));
    }
    dynamics_.addConstraint(hinge.constraint.get(), true);
  }

  void remove_hinge(Index hinge) override {
    dynamics_.removeConstraint(hinges_[hinge].constraint.get());
    hinges_[hinge] = {};
  }

  void set_motor(Index hinge, Motor motor) override { hinges_[hinge].motor = motor; }

  [[nodiscard]] std::optional<RayHit> cast_ray(Vec2 from_m, Vec2 to_m,
                                               Layers layers) const override {
    const btVector3 from = lift(from_m);
    const btVector3 to = lift(to_m);
    if (dynamics_.is_clear(from, to, 0, any_filter(layers)) || from.distance(to) < SIMD_EPSILON) {
      return std::nullopt;
    }
    NearestHit nearest(from, to);
    nearest.m_collisionFilterMask = any_filter(layers);
    dynamics_.rayTest(from, to, nearest);
    if (!nearest.hasHit()) {
      return std::nullopt;
    }
    return RayHit{.body = id_of(nearest.m_collisionObject),
                  .normal = flatten(nearest.m_hitNormalWorld),
                  .fraction = nearest.m_closestHitFraction};
  }

  bool step(double dt_s, std::span<BodyState> states) override {
    for (const auto& [constraint, motor] : hinges_) {
      if (constraint) {  // Bullet's motors take an impulse per step.
        constraint->enableAngularMotor(motor.max_torque_n_m > 0, narrow(motor.speed_rad_s),
                                       narrow(motor.max_torque_n_m * dt_s));
      }
    }
    // No sub-steps: Bullet's own accumulator would drop time and forces.
    dynamics_.stepSimulation(narrow(dt_s), 0);

    bool capped = false;
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
      if (bodies_[i] && !bodies_[i]->isStaticObject()) {
        read_state(*bodies_[i], states[i]);
        capped = capped || std::abs(states[i].spin_rad_s) * dt_s > ANGULAR_MOTION_THRESHOLD;
      }
    }
    return capped;
  }

  void gather_contacts(std::vector<Contact>& points) const override {
    for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
      const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
      for (int j = 0; j < manifold.getNumContacts(); ++j) {
        const btManifoldPoint& point = manifold.getContactPoint(j);
        points.push_back({id_of(manifold.getBody1()), id_of(manifold.getBody0()),
                          flatten(point.m_positionWorldOnB), flatten(point.m_normalWorldOnB),
                          point.m_appliedImpulse});
      }
    }
  }

 private:
  struct Hinge {
    std::unique_ptr<btHingeConstraint> constraint;
    Motor motor;
  };

  static void read_state(const PlanarBody& body, BodyState& state) {
    const btTransform& pose = body.getWorldTransform();
    state.position_m = flatten(pose.getOrigin());
    state.velocity_m_s = flatten(body.getLinearVelocity());
    state.spin_rad_s = body.getAngularVelocity().z();
    if (!body.lock_rotation || state.spin_rad_s != 0) {
      // Bullet has only an orientation, and turns less than half a circle in a step.
      const double wrapped_rad = std::atan2(pose.getBasis()[1].x(), pose.getBasis()[0].x());
      state.angle_rad += std::remainder(wrapped_rad - state.angle_rad, 2 * std::numbers::pi);
    }
  }

  // The world goes first when these are destroyed, and looks at its bodies as it does.
  std::vector<std::unique_ptr<PlanarBody>> bodies_;
  std::vector<Hinge> hinges_;
  LightDispatcher dispatcher_;
  btDbvtBroadphase broad_phase_;
  btSequentialImpulseConstraintSolver solver_;
  PlanarDynamics dynamics_;
};

}  // namespace

std::unique_ptr<Backend> make_bullet_backend(const WorldDef& def) {
  return std::make_unique<BulletBackend>(def);
}

std::string bullet_version() {
  return fmt::format("{}.{:02}", btGetVersion() / 100, btGetVersion() % 100);
}

}  // namespace feelbench
