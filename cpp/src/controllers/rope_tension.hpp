#pragma once

#include "controllers/rope_path.hpp"

namespace feelbench {

/// What a step does to a rope's length through the bodies that it is hooked into or bent round.
struct RopeGive {
  double free_m = 0;   ///< How much longer they would make it with no tension.
  double m_per_n = 0;  ///< How much of that the tension takes back.
};

struct RopeLoad {
  double tension_n = 0;
  RopePull pull;
};

/// The rest length after a step of reeling, from 0.5 m to 1 km. `tension_n` is the last step's.
double reeled_m(const RopeSpring& spring, double rest_m, double tension_n, double reel,
                double dt_s);

/// For the coming step. `ends` are the hook and the player.
RopeLoad load_on(const RopePath& path, const RopeSpring& spring, double rest_m,
                 const std::array<RopeEnd, 2>& ends, RopeGive give, double dt_s);

}  // namespace feelbench
