#include "clock/stepper.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace feelbench {
namespace {

Stepper at_60_fps(Stepping policy) { return {{.stepping = policy}, 1.0 / 60}; }

TEST(Stepper, VariableTakesEachFrameWhole) {
  const FramePlan plan = at_60_fps(Stepping::variable).plan(0.3);
  EXPECT_EQ(plan.ticks, 1);
  EXPECT_EQ(plan.tick_s, 0.3);
}

TEST(Stepper, ClampedDropsWhatIsOverTheCap) {
  Stepper stepper = at_60_fps(Stepping::clamped);
  EXPECT_EQ(stepper.plan(0.3).tick_s, 0.05);
  EXPECT_EQ(stepper.plan(0.02).tick_s, 0.02);
}

TEST(Stepper, SemiFixedCutsEvenlyAndLeavesNoRemainder) {
  Stepper stepper = at_60_fps(Stepping::semi_fixed);
  EXPECT_EQ(stepper.plan(1.0 / 60).ticks, 2);
  const FramePlan plan = stepper.plan(1.0 / 60 + 1e-6);
  EXPECT_EQ(plan.ticks, 3);
  EXPECT_DOUBLE_EQ(plan.tick_s, (1.0 / 60 + 1e-6) / 3);
}

TEST(Stepper, FixedCarriesTheRemainderAndBlendsByIt) {
  Stepper stepper({.stepping = Stepping::fixed, .physics_hz = 100}, 0.01);
  EXPECT_EQ(stepper.plan(0.006).ticks, 0);
  const FramePlan plan = stepper.plan(0.017);
  EXPECT_EQ(plan.ticks, 2);
  EXPECT_EQ(plan.tick_s, 0.01);
  EXPECT_NEAR(plan.blend, 0.3, 1e-12);
}

TEST(Stepper, SnappedHidesTimerNoiseThatMakesFixedStutter) {
  const auto uneven_frames = [](Stepping policy) {
    Stepper stepper = at_60_fps(policy);
    int count = 0;
    for (int frame = 0; frame < 600; ++frame) {
      count += stepper.plan(1.0 / 60 + (frame % 2 == 0 ? -1e-4 : 1e-4)).ticks == 2 ? 0 : 1;
    }
    return count;
  };
  EXPECT_EQ(uneven_frames(Stepping::snapped), 0);
  EXPECT_EQ(uneven_frames(Stepping::fixed), 600);
  EXPECT_EQ(at_60_fps(Stepping::snapped).plan(0.0171).credited_s, 0.0171);
}

RC_GTEST_PROP(Stepper, SimulatesTheTimeItCreditsAndNeverASliver, ()) {
  const auto policy = static_cast<Stepping>(*rc::gen::inRange(0, 5));
  Stepper stepper = at_60_fps(policy);
  double owed_s = 0;
  for (const int frame_us : *rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 100'000))) {
    const FramePlan plan = stepper.plan(frame_us * 1e-6);
    owed_s += plan.credited_s - static_cast<double>(plan.ticks) * plan.tick_s;
    RC_ASSERT(owed_s > -1e-9);
    RC_ASSERT(owed_s < 1.0 / 120);
    RC_ASSERT(plan.ticks == 0 || plan.tick_s > 8e-4);
  }
}

}  // namespace
}  // namespace feelbench
