#include "feelbench/random.hpp"

#include <gtest/gtest.h>

#include <array>

namespace feelbench {
namespace {

TEST(Random, IsSplitMix64) {
  // The generator's published first outputs from a state of zero.
  Random random(0, "");
  for (const std::uint64_t word : {0xe220a8397b1dcdafU, 0x6e789e6aa1b965f4U}) {
    EXPECT_EQ(random.unit(), static_cast<double>(word >> 11U) * 0x1p-53);
  }
}

TEST(Random, NeighbouringSeedsAndPurposesStartIndependently) {
  constexpr int kSeeds = 16'000;
  std::array<double, 16> counts{};
  for (int seed = 0; seed < kSeeds; ++seed) {
    ++counts.at(4 * Random(seed, "frames").below(4) + Random(seed, "scene").below(4));
  }
  double chi_squared = 0;
  for (const double count : counts) {
    chi_squared += (count - 1000) * (count - 1000) / 1000;
  }
  EXPECT_LT(chi_squared, 37.7);  // The 99.9th percentile at 15 degrees of freedom.
}

}  // namespace
}  // namespace feelbench
