#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>

namespace feelbench {

/// SplitMix64's increment: 2^64 divided by the golden ratio.
inline constexpr std::uint64_t kGoldenGamma = 0x9e3779b97f4a7c15;

/// SplitMix64's finaliser, in which every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

/// Folds a word into a running hash. It tells runs apart; it is not cryptographic.
constexpr std::uint64_t fold(std::uint64_t hash, std::uint64_t word) {
  return (std::rotl(hash, 29) ^ word) * kGoldenGamma + 1;
}

constexpr std::uint64_t fold(std::uint64_t hash, double number) {
  // A float widened to a double has empty low bits, and a product only carries bits upwards.
  return fold(hash, std::rotl(std::bit_cast<std::uint64_t>(number), 32));
}

std::uint64_t hash_bytes(std::span<const std::byte> bytes);

/// "h" and 16 hex digits. The letter keeps a spreadsheet from reading it as a number.
std::string hash_text(std::uint64_t hash);

}  // namespace feelbench
