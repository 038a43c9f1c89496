#pragma once

#include <cmath>
#include <memory>

#include "games/sword/human.hpp"

namespace feelbench::tasks {

/// Angles are upwards from the line to the rival, and distances are between the bodies' middles.
struct FlurryStyle {
  double high_rad = 0;  ///< Where the stick goes on the way up.
  double low_rad = 0;
  double top_rad = 0;  ///< The stick turns back once the blade is past these.
  double bottom_rad = 0;
  double longest_cut_s = 0;
  double cut_within_m = 0;
  double stretch_within_rad = 0;  ///< Further from the line, the hands come in to `rest_tilt`.
  double rest_tilt = 1;
  double early_s = 0;  ///< It attacks this long before the rival can be hurt again.
  double attack_m = 0;
  double wait_m = 0;
  double from_swing_m = 0;  ///< It keeps this much further from a blade in full swing.
  double from_point_m = 0;  ///< And from one that points at it.
  double leap_within_m = 0;
  double lead_s = 0;           ///< How far ahead it judges the distance.
  double blade_lead_s = 0;     ///< And where the rival's blade points.
  double ground_m = HUGE_VAL;  ///< It follows no one who backs further than this past the middle.
};

/// A fighter that cuts up and down across the line to its rival, and backs off after each hit.
std::unique_ptr<Bot> make_flurry(const FlurryStyle& style, const sword::HumanLimits& limits,
                                 Random random);

}  // namespace feelbench::tasks
