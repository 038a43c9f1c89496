#pragma once

#include <cstdint>
#include <memory>

#include "feelbench/seat.hpp"

namespace feelbench::tasks {

/// Three styles take the seeds in turn, at a skill that each seed draws.
std::unique_ptr<Bot> make_sword_rival(std::uint64_t seed);

/// A fourth style, with no reaction time, no error and a quick thumb.
std::unique_ptr<Bot> make_sword_bot(std::uint64_t seed);

}  // namespace feelbench::tasks
