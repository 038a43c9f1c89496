#pragma once

#include <memory>

#include "feelbench/seat.hpp"

namespace feelbench::platformer {

inline constexpr std::size_t kCourseRays = 16;

/// Runs to the right by the rays that end its observations, and by whether it is on the ground.
std::unique_ptr<Bot> make_ray_bot();

}  // namespace feelbench::platformer
