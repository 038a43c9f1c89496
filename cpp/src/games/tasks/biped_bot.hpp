#pragma once

#include <array>
#include <memory>

#include "feelbench/body.hpp"
#include "feelbench/seat.hpp"

namespace feelbench::tasks {

/// The angles that the biped task's actions of -1 and 1 ask of a hip, a knee and an ankle.
inline constexpr std::array<AngleLimits, 3> kTargetRanges = {{{-1, 1.6}, {-1.6, 0}, {-0.8, 0.8}}};

/// Where the ground's height is read, ahead of the hips.
inline constexpr std::array kGroundAheadM = {-0.3, 0.0, 0.3, 0.6, 0.9, 1.3};

/// SIMBICON's two states, worked through the joints' targets once a frame.
std::unique_ptr<Bot> make_biped_bot();

}  // namespace feelbench::tasks
