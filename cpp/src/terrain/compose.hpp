#pragma once

#include <cstdint>
#include <vector>

#include "terrain/sampler.hpp"

namespace feelbench {

enum class Combination : std::uint8_t { add, min, max };

struct Move {
  double x_m = 0;
  double y_m = 0;
  double z_m = 0;
};

/// About the origin. x and y are positive.
struct Scale {
  double x = 1;
  double y = 1;
  double z = 1;
};

/// Of one part or more. A hole in any is a hole in the whole.
SamplerPtr combine(Combination how, std::vector<SamplerPtr> parts);

SamplerPtr moved(SamplerPtr terrain, Move move);
SamplerPtr scaled(SamplerPtr terrain, Scale scale);

/// With everything outside a square about the origin marked as a hole.
SamplerPtr bounded(SamplerPtr terrain, double side_m);

}  // namespace feelbench
