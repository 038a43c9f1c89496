#include "games/tasks/sword_pool.hpp"

#include <array>

#include "games/tasks/flurry.hpp"

namespace feelbench::tasks {
namespace {

// A blind swing beats the match's own bots. CMA-ES found these rivals against blind swings that
// evolved beside them, and then the task's bot against the rivals.
constexpr std::array<FlurryStyle, 3> kRivalStyles = {{{.high_rad = 0.266,
                                                       .low_rad = -0.134,
                                                       .top_rad = 1.314,
                                                       .bottom_rad = -0.152,
                                                       .longest_cut_s = 0.108,
                                                       .cut_within_m = 2.247,
                                                       .stretch_within_rad = 1.847,
                                                       .rest_tilt = 0.898,
                                                       .early_s = 0.177,
                                                       .attack_m = -0.714,
                                                       .wait_m = 6.581,
                                                       .from_swing_m = 1.363,
                                                       .from_point_m = 1.939,
                                                       .leap_within_m = 5.187,
                                                       .lead_s = 0.05,
                                                       .blade_lead_s = 0.16},
                                                      {.high_rad = 0.115,
                                                       .low_rad = 0.053,
                                                       .top_rad = 1.102,
                                                       .bottom_rad = -0.597,
                                                       .longest_cut_s = 0.1,
                                                       .cut_within_m = 2.034,
                                                       .stretch_within_rad = 2.842,
                                                       .rest_tilt = 0.629,
                                                       .early_s = 0.139,
                                                       .attack_m = 0.131,
                                                       .wait_m = 7.951,
                                                       .from_swing_m = 1.515,
                                                       .from_point_m = 0.239,
                                                       .leap_within_m = 5.604,
                                                       .lead_s = -0.009,
                                                       .blade_lead_s = 0.149},
                                                      {.high_rad = 1.182,
                                                       .low_rad = -0.447,
                                                       .top_rad = 0.238,
                                                       .bottom_rad = 0.087,
                                                       .longest_cut_s = 0.077,
                                                       .cut_within_m = 3.871,
                                                       .stretch_within_rad = 0.956,
                                                       .rest_tilt = 1,
                                                       .early_s = 0.224,
                                                       .attack_m = -0.222,
                                                       .wait_m = 5.389,
                                                       .from_swing_m = 1.625,
                                                       .from_point_m = 1.965,
                                                       .leap_within_m = 4.903,
                                                       .lead_s = 0.068,
                                                       .blade_lead_s = 0.069}}};
constexpr FlurryStyle kChampion = {.high_rad = 0.091,
                                   .low_rad = -0.239,
                                   .top_rad = 1.361,
                                   .bottom_rad = 0.579,
                                   .longest_cut_s = 0.196,
                                   .cut_within_m = 2.763,
                                   .stretch_within_rad = 1.843,
                                   .rest_tilt = 0.945,
                                   .early_s = 0.274,
                                   .attack_m = 0.302,
                                   .wait_m = 8.707,
                                   .from_swing_m = 0.694,  // NOLINT(*-use-std-numbers)
                                   .from_point_m = 1.094,
                                   .leap_within_m = 3.901,
                                   .lead_s = 0.097,
                                   .blade_lead_s = 0.121};

}  // namespace

std::unique_ptr<Bot> make_sword_rival(std::uint64_t seed) {
  // Otherwise a player could back into a corner, and swing blind at whatever came.
  constexpr double kGroundM = 6.3;
  Random random(seed, "rival");
  const sword::HumanLimits limits = sword::HumanLimits().at_skill(random.between(1.5, 2.5));
  FlurryStyle style = kRivalStyles.at(seed % kRivalStyles.size());
  style.ground_m = kGroundM;
  return make_flurry(style, limits, random);
}

std::unique_ptr<Bot> make_sword_bot(std::uint64_t seed) {
  constexpr sword::HumanLimits kNoLimits{.reaction_s = 0,
                                         .thumb_speed_rad_s = 100,
                                         .aim_noise_deg = 0,
                                         .range_noise_m = 0,
                                         .handedness = 0};
  return make_flurry(kChampion, kNoLimits, {seed, "bot"});
}

}  // namespace feelbench::tasks
