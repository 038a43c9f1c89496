#pragma once

#include <span>
#include <vector>

#include "feelbench/scenario.hpp"
#include "feelbench/world.hpp"
#include "games/character/ray_fan.hpp"
#include "games/robot/cave.hpp"
#include "physics/convex.hpp"

namespace feelbench::robot {

/// A cave's rocks in a world, and their outlines as the rope knows them.
class Rocks {
 public:
  struct Hit {
    std::size_t rock = 0;
    double share = 0;  ///< Of the way along.
  };

  /// The cave must outlive it.
  Rocks(const Cave& cave, World& world);

  /// Drives the platforms, and stops what has fallen far out of the cave.
  void before_step(const Step& step);
  /// Brings the outlines to where the bodies now are.
  void after_step();

  [[nodiscard]] std::size_t size() const { return solids_.size(); }
  [[nodiscard]] const Rock& rock(std::size_t index) const { return cave_.rocks[index]; }
  [[nodiscard]] BodyId body(std::size_t index) const { return bodies_[index]; }
  [[nodiscard]] BodyState state(std::size_t index) const { return world_.state(bodies_[index]); }
  [[nodiscard]] const Bounds& bounds(std::size_t index) const { return bounds_[index]; }
  [[nodiscard]] std::span<const Solid> solids() const { return solids_; }
  /// The indices of those that are not fixed.
  [[nodiscard]] std::span<const std::size_t> moving() const { return moving_; }
  [[nodiscard]] double lowest_m() const { return lowest_m_; }

  /// Of a rock's body at a point.
  [[nodiscard]] Vec2 velocity_at(std::size_t index, Vec2 point_m) const;
  /// Of the conveyor, if any, on its edge that is nearest to a point.
  [[nodiscard]] Vec2 belt_m_s(std::size_t index, Vec2 near_m) const;
  /// The top speed of any corner of those within 3 m of a point.
  [[nodiscard]] double fastest_m_s(Vec2 near_m) const;

  /// The first that a straight line enters.
  [[nodiscard]] std::optional<Hit> first_hit(Vec2 from_m, Vec2 to_m) const;
  /// What each ray of a fan sees, in one pass over the rocks.
  void find_ranges(Vec2 from_m, const character::RayFan& rays, std::span<double> ranges_m) const;
  /// Whether a point was inside any during the last step. It is on the rock `own`, if on any, and
  /// otherwise at rest. A fixed rock counts only against a point that moves.
  [[nodiscard]] bool ran_over(Vec2 point_m, std::optional<std::size_t> own) const;

 private:
  const Cave& cave_;
  World& world_;
  std::vector<BodyId> bodies_;
  std::vector<Solid> solids_;
  std::vector<Bounds> bounds_;
  std::vector<Pose> poses_before_;  ///< As the step started.
  std::vector<std::size_t> moving_;
  double lowest_m_ = 0;
};

}  // namespace feelbench::robot
