#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "games/sword/approach.hpp"
#include "games/sword/overlap.hpp"
#include "support/scenario_test.hpp"

namespace feelbench::sword {
namespace {

constexpr Vec2 kHalfBladeM{0.7, 0.03};

Heading blade_in(const BodyState& state) {
  return {.core = {state.position_m, heading(state.angle_rad), kHalfBladeM}, .state = state};
}

/// Part of the way through a step that first adds its pushes, as both engines' do.
Bar bar_after(const Heading& blade, double dt_s, double share) {
  const BodyState& state = blade.state;
  const Vec2 moved_m = (state.velocity_m_s + blade.push_m_s2 * dt_s) * (dt_s * share);
  const double turn_rad = (state.spin_rad_s + blade.push_rad_s2 * dt_s) * dt_s * share;
  return {state.position_m + moved_m, heading(state.angle_rad + turn_rad), kHalfBladeM};
}

TEST(Approaches, NoBladeSinksDeeperThanAskedInTheSafeStep) {
  constexpr double kDepthM = 0.024;
  Random random(0, "blades");
  const auto any = [&](double most) { return random.between(-most, most); };
  const auto any_blade = [&] {
    Heading blade = blade_in({{any(1), any(1)}, any(4), {any(10), any(10)}, any(40)});
    blade.push_m_s2 = {any(500), any(500)};
    blade.push_rad_s2 = any(2000);
    return blade;
  };
  double deepest_m = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Heading a = any_blade();
    const Heading b = any_blade();
    if (overlap_m(a.core, b.core) > -0.005) {
      continue;
    }
    const double dt_s = Approach(a, b).safe_step_s(1.0 / 30, kDepthM, {});
    for (const double share : {0.25, 0.5, 0.75, 1.0}) {
      deepest_m =
          std::max(deepest_m, overlap_m(bar_after(a, dt_s, share), bar_after(b, dt_s, share)));
    }
  }
  EXPECT_LE(deepest_m, kDepthM);
  EXPECT_GT(deepest_m, kDepthM / 2);
}

TEST(Approaches, SlidingPastNeedsNoShortStepAndClosingDoes) {
  const Heading still = blade_in({});
  const auto safe_step_s = [&](Vec2 velocity_m_s) {
    return Approach(still, blade_in({{0, 0.16}, 0, velocity_m_s})).safe_step_s(2, 0.02, {});
  };
  EXPECT_GT(safe_step_s({0, 30}), 1);
  EXPECT_GT(safe_step_s({30, 0}), 0.1);
  EXPECT_NEAR(safe_step_s({0, -30}), (0.1 + 0.02) / 30, 1e-9);
}

}  // namespace
}  // namespace feelbench::sword
