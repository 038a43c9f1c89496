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

  /// The longest step in which no corner sinks deeper than that. It is 0 if one already has.
  [[nodiscard]] double safe_step_s(double depth_m, Travel jolt) const;
  /// The least gap that a step can leave.
  [[nodiscard]] double gap_after_m(double dt_s, Travel jolt) const;

 private:
  struct Corner {
    double gap_m = 0;
    Travel closing;

    [[nodiscard]] Travel after(Travel jolt) const;
  };

  void look(const Heading& own, const Heading& other, std::span<Corner, 4> corners);

  std::array<Corner, 8> corners_;
  Travel blow_;
};

}  // namespace feelbench::sword
