#include "core/hash.hpp"

#include <fmt/core.h>

namespace feelbench {

std::string hash_text(std::uint64_t hash) { return fmt::format("h{:016x}", hash); }

}  // namespace feelbench
