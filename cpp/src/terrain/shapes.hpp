#pragma once

#include <cstdint>

#include "terrain/sampler.hpp"

// Procedural terrain with exact gradients. Each shape stands at the origin, on a floor of height 0.

namespace feelbench {

/// The width of a drop that is meant to be sheer.
inline constexpr double kSheerM = 0.01;

/// height x (r / radius)^power, and level beyond its rim.
struct Bowl {
  double radius_m = 7.2;
  double height_m = 2;
  double power = 3;
};

/// height x (1 + cos(pi r / radius)) / 2. A negative height makes it a hollow.
struct Dome {
  double radius_m = 8;
  double height_m = 2;
};

enum class BumpProfile : std::uint8_t {
  cubic,     ///< Top War's: 1 - (r / radius)^3.
  gaussian,  ///< With the radius as its standard deviation.
};

/// Evenly spaced round a ring, starting on the x axis.
struct Bumps {
  int count = 8;
  double ring_m = 4;
  double radius_m = 0.64;
  double height_m = 0.4;
  BumpProfile profile = BumpProfile::cubic;
};

/// Rises from its foot at the origin to a lip. Its sides and back are sheer.
struct Ramp {
  double length_m = 2;
  double width_m = 2;
  double height_m = 0.5;
  double direction_deg = 0;  ///< Uphill, anticlockwise from the x axis.
};

/// An endless face that rises over `run_m` to a flat top, with a sheer back.
struct Wall {
  double height_m = 2;
  double run_m = 1;
  double thickness_m = 0.2;
  double direction_deg = 90;  ///< Uphill, anticlockwise from the x axis.
  double radius_m = 0;        ///< If given, it is a ring with its foot here, and rises outwards.
};

/// A disc that is marked as a hole, and changes no height.
struct Hole {
  double radius_m = 1;
};

SamplerPtr make_shape(const Bowl& bowl);
SamplerPtr make_shape(const Dome& dome);
SamplerPtr make_shape(const Bumps& bumps);
SamplerPtr make_shape(const Ramp& ramp);
SamplerPtr make_shape(const Wall& wall);
SamplerPtr make_shape(const Hole& hole);

}  // namespace feelbench
