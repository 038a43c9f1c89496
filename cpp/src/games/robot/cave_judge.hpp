#pragma once

#include "games/robot/hook.hpp"

namespace feelbench::robot {

enum class CaveOutcome : std::uint8_t { completed, fell, unfinished };

struct CaveMetrics {
  double time_s = kNoValue;
  CaveOutcome outcome = CaveOutcome::unfinished;
  double distance_m = 0;
  int firings = 0;
  int holds = 0;
  int moving_holds = 0;
  int loose_holds = 0;
  int pinches = 0;
  int tears = 0;
  double hanging_s = 0;
  double fastest_m_s = 0;
  double peak_tension_n = 0;
  int most_bends = 0;
  double penetration_m = 0;
  int missed_wraps = 0;
  double release_gain_j = kNoValue;

  static void declare(MetricSchema<CaveMetrics>& schema);
};

/// Watches a hook and its rope. It knows nothing of how wrapping is done.
class CaveJudge {
 public:
  CaveJudge(const Rocks& rocks, CaveMetrics& metrics)
      : rocks_(rocks), metrics_(metrics), hearts_m_(rocks.size()) {}

  void note_firing();
  void after_step(const Hook& hook, double dt_s);

 private:
  void watch_rope(std::vector<Vec2> points_m);

  const Rocks& rocks_;
  CaveMetrics& metrics_;
  bool was_held_ = false;
  std::vector<Vec2> points_m_;  ///< After the step before, if the rope was out.
  std::vector<Vec2> hearts_m_;  ///< Of each rock, at that time.
};

}  // namespace feelbench::robot
