#pragma once

#include <cmath>

#include "feelbench/scenario.hpp"
#include "games/sword/bar.hpp"

namespace feelbench::sword {

/// In a step of dt, a point moves no further than (speed + gain * dt) * dt.
struct Travel {
  double speed_m_s = 0;
  double gain_m_s2 = 0;

  [[nodiscard]] double in_m(double dt_s) const { return (speed_m_s + gain_m_s2 * dt_s) * dt_s; }

  /// The step in which it covers a distance. The speed may be negative, but not the gain.
  [[nodiscard]] double time_to_cover_s(double room_m) const {
    const double final_m_s = std::sqrt(speed_m_s * speed_m_s + 4 * gain_m_s2 * room_m);
    return speed_m_s + final_m_s > 0 ? 2 * room_m / (speed_m_s + final_m_s) : kAnyStep;
  }

  friend Travel operator+(Travel a, Travel b) {
    return {a.speed_m_s + b.speed_m_s, a.gain_m_s2 + b.gain_m_s2};
  }
  friend Travel operator*(Travel a, double scale) {
    return {a.speed_m_s * scale, a.gain_m_s2 * scale};
  }
};

/// Where a body is, and how far it can get in the coming step, in any direction.
struct Mover {
  Bar bar;
  Vec2 centre_m;        ///< What it turns about.
  double radius_m = 0;  ///< From there to its furthest corner.
  Vec2 carried_m_s;     ///< A steady velocity, which the two below come on top of.
  Travel shift;         ///< Of its centre.
  Travel turn;          ///< Of its furthest corner, about the centre.
  double leverage = 1;  ///< The most speed that a blow gives that corner, over the blow's own.
};

/// Which way a body is heading, if nothing stops it.
struct Heading {
  Bar core;
  double rounding_m = 0;  ///< How far its outline lies outside the core.
  BodyState state;
  Vec2 push_m_s2;
  double push_rad_s2 = 0;
  Travel whim;  ///< What may come on top, in any direction.
};

}  // namespace feelbench::sword
