#pragma once

#include <cstdint>

#include "core/timing.hpp"

namespace feelbench {

/// The physics that one frame calls for. A tick is a step that a scenario may still divide.
struct FramePlan {
  double credited_s = 0;  ///< How much of the frame the game counts as time that passed.
  std::int64_t ticks = 0;
  double tick_s = 0;
  double blend = 1;  ///< Where the display stands between the last tick's start and its end.
};

/// Turns frames into physics ticks under a stepping policy.
class Stepper {
 public:
  Stepper(const Timing& timing, double mean_frame_s);

  FramePlan plan(double frame_s);

  /// Whether the display is drawn between ticks.
  [[nodiscard]] bool interpolates() const {
    return policy_ == Stepping::fixed || policy_ == Stepping::snapped;
  }

 private:
  [[nodiscard]] double credit(double frame_s) const;

  Stepping policy_;
  double fixed_s_;
  double max_dt_s_;
  double refresh_s_;
  double owed_s_ = 0;
  double sliver_s_;
};

/// The fewest equal parts of `span_s` that are each no longer than `longest_s`.
std::int64_t even_parts(double span_s, double longest_s);

}  // namespace feelbench
