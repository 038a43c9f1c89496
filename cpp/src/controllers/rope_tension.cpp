#include "controllers/rope_tension.hpp"

#include <algorithm>
#include <utility>

namespace feelbench {
namespace {

/// What a step would do to an end.
struct Pull {
  Vec2 free_m;  ///< Where it gets to with no tension.
  Vec2 way;
  double m_per_n = 0;
};

Pull pull_on(const RopePath& path, RopePath::End end, const RopeEnd& state, double dt_s) {
  const Vec2 along_m = path.pivot_m(end) - path.end_m(end);
  Pull pull{path.end_m(end) + state.velocity_m_s * dt_s};
  if (state.mass_kg > 0 && along_m != Vec2{}) {
    pull.free_m = pull.free_m + state.accel_m_s2 * (dt_s * dt_s);
    pull.way = along_m / length_in(path.metric(), along_m);
    pull.m_per_n = dt_s * dt_s / state.mass_kg;
  }
  return pull;
}

/// The tension that the spring has at the end of the step, so no stiffness can make it unstable.
/// It acts along the rope as that lies now, so a stiff one takes little energy from a swing.
double tension_of(const RopePath& path, const RopeSpring& spring, double rest_m,
                  const std::array<Pull, 2>& pulls, RopeGive give, double dt_s) {
  constexpr int kPasses = 6;
  const double damping_n_m = spring.damping_n_s_m / dt_s;
  const double taut_m = std::max(rest_m, path.length_m());
  const double slope = 1 + (spring.stiffness_n_m + damping_n_m) *
                               (pulls[0].m_per_n + pulls[1].m_per_n + give.m_per_n);
  double tension_n = 0;
  for (int pass = 0; pass < kPasses; ++pass) {
    const auto reached_m = [&](const Pull& it) {
      return it.free_m + it.way * (it.m_per_n * tension_n);
    };
    const double then_m = path.length_m({reached_m(pulls[0]), reached_m(pulls[1])}) +
                          (give.free_m - give.m_per_n * tension_n);
    const double spring_n =
        spring.stiffness_n_m * (then_m - rest_m) + damping_n_m * (then_m - taut_m);
    const double next_n = std::max(0.0, tension_n + (spring_n - tension_n) / slope);
    if (std::exchange(tension_n, next_n) == next_n) {
      break;
    }
  }
  // More than this would throw an end past its pivot.
  for (const RopePath::End end : {RopePath::kHook, RopePath::kPlayer}) {
    const Pull& pull = pulls[end];
    if (pull.m_per_n > 0) {
      const double room_m = dot(path.pivot_m(end) - pull.free_m, pull.way);
      tension_n = std::min(tension_n, std::max(0.0, room_m) / pull.m_per_n);
    }
  }
  return tension_n;
}

}  // namespace

double reeled_m(const RopeSpring& spring, double rest_m, double tension_n, double reel,
                double dt_s) {
  constexpr double kShortestM = 0.5;
  constexpr double kLongestM = 1000;
  const double pace = reel > 0 ? std::max(0.0, 1 - tension_n / spring.reel_force_n) : 1;
  return reel == 0
             ? rest_m
             : std::clamp(rest_m - reel * pace * spring.reel_m_s * dt_s, kShortestM, kLongestM);
}

RopeLoad load_on(const RopePath& path, const RopeSpring& spring, double rest_m,
                 const std::array<RopeEnd, 2>& ends, RopeGive give, double dt_s) {
  const std::array pulls = {pull_on(path, RopePath::kHook, ends[0], dt_s),
                            pull_on(path, RopePath::kPlayer, ends[1], dt_s)};
  const double tension_n = tension_of(path, spring, rest_m, pulls, give, dt_s);
  return {tension_n, {pulls[0].way * tension_n, pulls[1].way * tension_n}};
}

}  // namespace feelbench
