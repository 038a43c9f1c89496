#pragma once

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "feelbench/world.hpp"

namespace feelbench {

/// A Bullet body held in the plane z = 0, with what the matched profile needs to know about it.
struct PlanarBody : btRigidBody {
  PlanarBody(std::unique_ptr<btCollisionShape> own_shape, const BodyDef& def)
      : btRigidBody(0, nullptr, own_shape.get()),
        shape(std::move(own_shape)),
        lock_rotation(def.lock_rotation),
        fast(def.fast),
        damping_per_s(static_cast<btScalar>(def.damping_per_s)),
        spin_damping_per_s(static_cast<btScalar>(def.spin_damping_per_s)) {}

  std::unique_ptr<btCollisionShape> shape;
  bool lock_rotation;
  bool fast;
  btScalar damping_per_s;
  btScalar spin_damping_per_s;
};

/// Collision layers as a Bullet filter: dynamic bodies use the low 16 bits, and others the high.
constexpr int dynamic_filter(Layers layers) { return layers; }
constexpr int scenery_filter(Layers layers) { return static_cast<int>(unsigned{layers} << 16U); }
constexpr int any_filter(Layers layers) { return dynamic_filter(layers) | scenery_filter(layers); }

/// Bullet's world, with kinematic bodies that follow their velocity, and the matched profile.
///
/// Bullet's own hooks for materials are process-wide. Overriding the stages of a step instead lets
/// matched and stock worlds run side by side.
class PlanarDynamics final : public btDiscreteDynamicsWorld {
 public:
  PlanarDynamics(btCollisionDispatcher* dispatcher, btBroadphaseInterface* broad_phase,
                 btConstraintSolver* solver, const WorldDef& def);
  ~PlanarDynamics() override;

  [[nodiscard]] bool matched() const { return matched_; }

  void add(PlanarBody& body, const BodyDef& def);
  void remove(PlanarBody& body);
  void set_collides_with(PlanarBody& body, Layers layers);

  /// True if no body that `filter` lets in, other than `self`, is near a sphere's path. It costs a
  /// fraction of a ray or a sweep that misses, as most do.
  [[nodiscard]] bool is_clear(const btVector3& from, const btVector3& to, btScalar radius_m,
                              int filter, const PlanarBody* self = nullptr) const;

  void synchronizeMotionStates() override {}  // There are none.
  void solveConstraints(btContactSolverInfo& info) override;

 protected:
  void saveKinematicState(btScalar /*dt_s*/) override {}
  void updateActivationState(btScalar /*dt_s*/) override {}  // Nothing sleeps.
  void predictUnconstraintMotion(btScalar dt_s) override;
  void createPredictiveContacts(btScalar dt_s) override;
  void integrateTransforms(btScalar dt_s) override;

 private:
  void match_restitution(btPersistentManifold& manifold) const;

  /// Whether a body could pass through something on this path unless it is swept.
  [[nodiscard]] bool needs_sweep(const PlanarBody& body, const btVector3& from,
                                 const btVector3& to) const;

  /// Runs a stage with the sweeps of bodies that are not `fast` blind to other dynamic bodies.
  template <class Stage>
  void sweeping_scenery_only(Stage stage);

  /// Where a body that heads for `to` ends up, if it slides along whatever it meets. Bullet's own
  /// sweep drops the rest of the step, so a jump that brushed a wall would lose height.
  [[nodiscard]] btVector3 slide(const PlanarBody& body, btVector3 to) const;

  bool matched_;
  bool sweeps_;  ///< Continuous collision follows the matched profile's rules.
  std::vector<PlanarBody*> dynamic_;
  std::vector<PlanarBody*> kinematic_;
};

}  // namespace feelbench
