#pragma once

#include "feelbench/world.hpp"
#include "games/tops/top.hpp"

namespace feelbench::tops {

struct TopLaunch {
  Vec2 position_m;
  Vec2 velocity_m_s;
  Layers layers = 0;       ///< With none, it meets no other top.
  double restitution = 0;  ///< Against other tops.
};

/// Dyzx's top: a disc in the plane, with a height of its own.
///
/// The engine moves the disc and resolves its clashes. The game pushes it down slopes, keeps its
/// height, and turns it back at walls, which are not bodies.
class PlanarTop final : public Top {
 public:
  PlanarTop(World& world, SamplerPtr terrain, const TopTuning& tuning, const TopLaunch& launch);

  void before_step(double dt_s, const SeatInput& input) override;
  void after_step(double dt_s) override;
  [[nodiscard]] const TopState& state() const override { return state_; }
  [[nodiscard]] std::span<const Waypoint> waypoints() const override { return waypoints_; }

  [[nodiscard]] BodyId body() const { return body_; }
  [[nodiscard]] double radius_m() const { return tuning_.radius_m * growth_; }
  [[nodiscard]] double thickness_m() const { return tuning_.clearance_m * growth_; }

 private:
  [[nodiscard]] double growth_here() const;
  [[nodiscard]] Vec2 acceleration_m_s2(Vec2 control) const;

  /// Follows the engine's move as far as the first wall.
  void travel(Vec2 to_m, double dt_s);
  void rebound(Vec2 normal);
  /// Moves the top's height on in a straight line, unless the ground where it now is raises it.
  void rise_or_fall(double dt_s);

  World& world_;
  SamplerPtr terrain_;
  TopTuning tuning_;
  TopState state_;
  std::vector<Waypoint> waypoints_;
  Ground ground_;
  double growth_ = 1;
  bool jumped_ = false;  ///< Since it last touched the ground.
  BodyId body_;
};

}  // namespace feelbench::tops
