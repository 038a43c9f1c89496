#pragma once

#include <array>
#include <vector>

#include "feelbench/random.hpp"
#include "feelbench/vec2.hpp"

namespace feelbench {

/// Where a hand goes while it draws, before any frames sample it.
struct Gesture {
  std::vector<double> times_s;  ///< From 0, and never falling. There is at least one.
  std::vector<Vec2> points_px;

  /// Between points the hand moves evenly. Of two points at one time, it is at the later.
  [[nodiscard]] Vec2 at_px(double at_s) const;
  [[nodiscard]] double duration_s() const { return times_s.back(); }
};

/// A hand's shake: three waves of 6 to 14 Hz on each axis.
class Tremor {
 public:
  /// `size_px` is its root mean square on each axis.
  Tremor(double size_px, Random& random);

  [[nodiscard]] Vec2 at_px(double at_s) const;

 private:
  struct Wave {
    Vec2 peak_px;
    double rate_rad_s = 0;
    double phase_rad = 0;
  };

  std::array<Wave, 6> waves_;
};

struct StrokeArc {
  double direction_rad = 0;  ///< From its start to its end.
  double length_px = 0;
  double speed_px_s = 1;
  double curve_rad = 0;  ///< How far it turns anticlockwise on the way.
};

/// An arc from the origin at an even speed. The tremor turns with it.
Gesture gesture_of(const StrokeArc& arc, const Tremor& tremor);

}  // namespace feelbench
