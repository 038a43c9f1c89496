#include "clock/frame_source.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace feelbench {
namespace {

/// The frames after the first, which is only part of one.
std::vector<double> whole_frames(const Timing& timing, std::size_t count,
                                 const std::vector<double>& capture_s = {}, int seed = 0) {
  FrameSource source(timing, capture_s, seed);
  source.next_s();
  std::vector<double> frames_s(count);
  std::ranges::generate(frames_s, [&] { return source.next_s(); });
  return frames_s;
}

TEST(FrameSource, SteadyFramesAreEqual) {
  EXPECT_THAT(whole_frames({.fps = 144}, 10), testing::Each(1.0 / 144));
}

TEST(FrameSource, JitterFillsItsRangeAndKeepsTheMean) {
  const std::vector<double> frames_s = whole_frames({.fps = 50, .jitter = 0.5}, 20'000);
  EXPECT_NEAR(std::ranges::min(frames_s), 0.01, 1e-5);
  EXPECT_NEAR(std::ranges::max(frames_s), 0.03, 1e-5);
  EXPECT_NEAR(std::reduce(frames_s.begin(), frames_s.end()) / 20'000, 0.02, 1.5e-4);
}

TEST(FrameSource, HitchesReplaceTheirShareAndLeaveTheOtherFramesAlone) {
  const std::vector<double> smooth_s = whole_frames({.jitter = 0.2}, 20'000);
  const std::vector<double> rough_s = whole_frames({.jitter = 0.2, .hitch_rate = 0.02}, 20'000);
  int hitches = 0;
  for (std::size_t i = 0; i < rough_s.size(); ++i) {
    ASSERT_THAT(rough_s[i], testing::AnyOf(smooth_s[i], 0.1));
    hitches += rough_s[i] == 0.1 ? 1 : 0;
  }
  EXPECT_NEAR(hitches, 400, 65);  // 3.3 standard deviations.
}

TEST(FrameSource, TheSeedShiftsTheGridEvenlyOverOneFrame) {
  std::vector<int> quarters(4);
  for (int seed = 0; seed < 4000; ++seed) {
    ++quarters.at(static_cast<std::size_t>(FrameSource({}, {}, seed).next_s() * 60 * 4));
  }
  EXPECT_THAT(quarters, testing::Each(testing::AllOf(testing::Gt(900), testing::Lt(1100))));
}

TEST(FrameSource, ACaptureLoopsInOrderFromWhereTheSeedPicks) {
  const std::vector<double> capture_s = {0.01, 0.02, 0.03};
  std::set<std::vector<double>> played;
  for (int seed = 0; seed < 30; ++seed) {
    played.insert(whole_frames({.jitter = 0.5}, 4, capture_s, seed));
  }
  EXPECT_EQ(played,
            (std::set<std::vector<double>>{
                {0.01, 0.02, 0.03, 0.01}, {0.02, 0.03, 0.01, 0.02}, {0.03, 0.01, 0.02, 0.03}}));
}

}  // namespace
}  // namespace feelbench
