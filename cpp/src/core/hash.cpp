#include "core/hash.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace feelbench {

std::uint64_t hash_bytes(std::span<const std::byte> bytes) {
  std::uint64_t hash = bytes.size();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, &bytes[at], std::min(sizeof(word), bytes.size() - at));
    hash = fold(hash, word);
  }
  return scramble(hash);
}

std::string hash_text(std::uint64_t hash) { return fmt::format("h{:016x}", hash); }

}  // namespace feelbench
