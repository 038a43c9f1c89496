#pragma once

#include "games/robot/rope.hpp"

namespace feelbench::robot {

struct RopeMetrics {
  double stretch = 0;
  double bounce_m = 0;
  double penetration_m = 0;
  int missed_wraps = 0;
  double energy_drift = kNoValue;
  double period_s = kNoValue;
  std::optional<int> bends;
  std::optional<int> most_bends;
  std::optional<int> most_events;

  static void declare(MetricSchema<RopeMetrics>& schema);
};

/// How often a rope passed through a point inside a solid, as both moved in one step.
int passes_through(std::span<const Vec2> before_m, Vec2 heart_before_m, std::span<const Vec2> now_m,
                   Vec2 heart_m);

/// Watches a rope of either model. It knows nothing of how wrapping is done.
class RopeJudge {
 public:
  RopeJudge(const RopeLayout& layout, const Rope& rope);

  void after_step(const Rope& rope, Vec2 player_m_s, double end_s, double dt_s);

  /// All but the energy and the bends.
  [[nodiscard]] const RopeMetrics& metrics() const { return metrics_; }

 private:
  void time_swings(double speed_m_s, double at_s);

  const RopeLayout& layout_;
  RopeMetrics metrics_;
  std::vector<Vec2> points_m_;
  double start_m_;  ///< Its true length beyond its own rest length.
  double least_m_ = 0;
  double most_m_ = 0;
  double speed_m_s_ = 0;
  double speed_at_s_ = 0;
  int turns_ = 0;
  double first_turn_s_ = 0;
};

}  // namespace feelbench::robot
