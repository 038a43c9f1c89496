#pragma once

#include <array>
#include <span>

#include "games/sword/mover.hpp"

namespace feelbench::sword {

/// How each corner of two bodies is closing on the other body.
///
/// The distance to a convex shape falls no faster than a point moves along its nearest normal. So
/// a blade that slides along another, or swings away from it, needs no short steps.
class Approach {
 public:
  Approach(const Heading& a, const Heading& b);

  /// The hardest that a corner which already touches is running in. The engine will stop it, and
  /// so jolt the others.
  [[nodiscard]] Travel blow() const { return blow_; }

  /// The longest step, up to `most_s`, in which no corner sinks deeper than that. It is 0 if one
  /// already has.
  [[nodiscard]] double safe_step_s(double most_s, double depth_m, Travel jolt) const;
  /// The least gap that a step can leave.
  [[nodiscard]] double gap_after_m(double dt_s, Travel jolt) const;

 private:
  /// A rate that a step's push adds to, at its most.
  struct Rate {
    double now = 0;
    double per_s = 0;

    [[nodiscard]] double in(double dt_s) const { return now + per_s * dt_s; }
  };

  struct Corner {
    double gap_m = 0;
    Travel closing;
    double arm_m = 0;        ///< From its own body's centre.
    double other_arm_m = 0;  ///< From the other's.
    Rate spin_rad_s;
    Rate other_spin_rad_s;
    Rate speed_m_s;  ///< Past the other body.

    /// It holds for any step up to that length.
    [[nodiscard]] Travel travel_in(double dt_s, Travel jolt) const;
  };

  void look(const Heading& own, const Heading& other, std::span<Corner, 4> corners);

  std::array<Corner, 8> corners_;
  Travel blow_;
};

}  // namespace feelbench::sword
