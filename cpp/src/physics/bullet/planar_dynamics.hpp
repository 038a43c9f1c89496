#pragma once

#include <btBulletDynamicsCommon.h>

#include <list>
#include <vector>

#include "feelbench/world.hpp"
#include "physics/bullet/broad_phase.hpp"
#include "physics/bullet/planar_body.hpp"
#include "physics/bullet/scenery_piece.hpp"

namespace feelbench {

/// Bullet's world, with kinematic bodies that follow their velocity, and the matched profile.
///
/// Bullet's own hooks for materials are process-wide. Overriding the stages of a step instead lets
/// matched and stock worlds run side by side.
class PlanarDynamics final : public btDiscreteDynamicsWorld {
 public:
  PlanarDynamics(btCollisionDispatcher* dispatcher, BroadPhase* broad_phase,
                 btConstraintSolver* solver, const WorldDef& def);
  ~PlanarDynamics() override;

  [[nodiscard]] bool matched() const { return matched_; }

  void add(PlanarBody& body, const BodyDef& def);
  void remove(PlanarBody& body);
  void add(SceneryPiece& piece, const BodyDef& def);
  void remove(SceneryPiece& piece);
  void add(btTypedConstraint& hinge, bool bodies_collide = false);
  void remove(btTypedConstraint& hinge);
  void set_collides_with(PlanarBody& body, Layers layers);

  /// Takes exactly one step. Bullet's own accumulator would drop time and forces.
  void step(btScalar dt_s);

  void solveConstraints(btContactSolverInfo& info) override;

 protected:
  void updateActivationState(btScalar /*dt_s*/) override {}  // Nothing sleeps.
  void predictUnconstraintMotion(btScalar dt_s) override;
  void createPredictiveContacts(btScalar dt_s) override;
  void calculateSimulationIslands() override;
  void integrateTransforms(btScalar dt_s) override;

 private:
  void set_material(PlanarBody& body, const BodyDef& def) const;
  [[nodiscard]] bool is_unconstrained() const;
  void mend_contacts();
  static btScalar bouncier_of(const btPersistentManifold& manifold);
  void match_restitution(btPersistentManifold& manifold) const;

  /// Whether a body could pass through something on this path unless it is swept.
  [[nodiscard]] bool needs_sweep(const PlanarBody& body, const btVector3& from,
                                 const btVector3& to) const;

  /// Runs a stage with the sweeps of spheres blind to dynamic bodies.
  template <class Stage>
  void sweeping_scenery_only(Stage stage);

  /// Where a body that heads for `to` ends up, if it slides along whatever it meets. Bullet's own
  /// sweep drops the rest of the step, so a jump that brushed a wall would lose height.
  [[nodiscard]] btVector3 slide(const PlanarBody& body, btVector3 to) const;

  void move_bodies(btScalar dt_s);
  /// Bullet updates a body's bounds only as a step starts, so rays would miss one that left them.
  void keep_in_bounds(PlanarBody& body);

  BroadPhase& broad_phase_;
  bool matched_;
  bool sweeps_;  ///< Continuous collision follows the matched profile's rules.
  std::list<PlanarBody*> dynamic_;
  std::list<PlanarBody*> kinematic_;
  std::vector<PlanarBody*> hasty_;  ///< Kept only for its memory.
  int fast_bodies_ = 0;
  bool has_pieces_ = false;
  bool is_unconstrained_ = false;  ///< In this step.
};

}  // namespace feelbench
