#pragma once

#include <cstdint>
#include <string_view>

namespace feelbench {

/// A SplitMix64 stream, which gives the same numbers with every compiler and library.
///
/// Take one stream per purpose, so that drawing more for one never changes another.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view purpose);

  /// Uniform in [0, 1).
  double unit();

  /// Uniform in [low, high).
  double between(double low, double high) { return low + (high - low) * unit(); }

  /// Uniform among 0 to `count` - 1.
  std::uint64_t below(std::uint64_t count) {
    return static_cast<std::uint64_t>(unit() * static_cast<double>(count));
  }

 private:
  std::uint64_t state_;
};

}  // namespace feelbench
