#include "feelbench/random.hpp"

#include "core/hash.hpp"

namespace feelbench {

Random::Random(std::uint64_t seed, std::string_view purpose) : state_(scramble(seed)) {
  for (const char letter : purpose) {
    state_ = fold(state_, std::uint64_t{static_cast<unsigned char>(letter)});
  }
}

double Random::unit() {
  state_ += kGoldenGamma;
  return static_cast<double>(scramble(state_) >> 11U) * 0x1p-53;
}

}  // namespace feelbench
