#pragma once

#include <memory>

#include "feelbench/random.hpp"
#include "feelbench/seat.hpp"

namespace feelbench::platformer {

inline constexpr std::size_t kCourseRays = 16;

/// Runs to the right by the rays that end its observations, and by whether it is on the ground.
/// Each jump comes up to `late_s` after it has seen the need.
std::unique_ptr<Bot> make_ray_bot(double late_s, Random random);

}  // namespace feelbench::platformer
