#include "files/measures.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace feelbench {
namespace {

TEST(Tally, KeepsATinySpreadAroundALargeMeanAndSkipsEmptyValues) {
  Tally tally({});
  for (const double value : {1e9 + 1, kNoValue, 1e9 + 2, 1e9 + 3}) {
    tally.add(value);
  }
  EXPECT_EQ(tally.count(), 3);
  EXPECT_EQ(tally.mean(), 1e9 + 2);
  EXPECT_EQ(tally.spread(), 2);
  EXPECT_NEAR(tally.margin(), 4.3027 / std::sqrt(3), 1e-4);
}

TEST(Tally, TheIntervalFollowsTablesOfStudentsT) {
  for (const auto& [count, t] : {std::pair(2, 12.7062), {8, 2.3646}, {10, 2.2622}, {100, 1.9842}}) {
    Tally tally({});
    for (int i = 0; i < count; ++i) {
      tally.add(i % 2 == 0 ? 1 : -1);
    }
    EXPECT_NEAR(tally.margin() * std::sqrt(count - 1), t, 2e-4) << count;
  }
}

TEST(Tally, OneValueHasNoIntervalAndAShareCountsEmptyRows) {
  Tally tally({.choices = {"won", "lost"}});
  tally.add(1);
  tally.add(kNoValue);
  EXPECT_TRUE(std::isnan(tally.margin()));
  EXPECT_EQ(tally.share(1), 0.5);
}

}  // namespace
}  // namespace feelbench
