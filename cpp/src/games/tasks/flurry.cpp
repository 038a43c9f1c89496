#include "games/tasks/flurry.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "games/sword/footwork.hpp"

namespace feelbench::tasks {
namespace {

class Flurry final : public sword::Mind {
 public:
  explicit Flurry(const FlurryStyle& style) : style_(style) {}

  sword::Intent decide(const sword::Sense& sense) override {
    constexpr double kFullRunM = 0.3;
    const auto& [own, rival, touches, around] = sense.now;
    const Vec2 apart_m = rival.position_m - own.position_m;
    const Vec2 soon_m = apart_m + (rival.velocity_m_s - own.velocity_m_s) * style_.lead_s;
    const double line_rad = std::atan2(apart_m.y, apart_m.x);
    const double blade_rad = wrapped(own.sword.angle_rad - line_rad);
    const bool attacks = rival.position_m.x < style_.ground_m && rival.safe_s < style_.early_s;
    const bool is_through = rises_ ? blade_rad > style_.top_rad : blade_rad < style_.bottom_rad;
    if (attacks && length(soon_m) < style_.cut_within_m &&
        (is_through || sense.at_s > turned_at_s_ + style_.longest_cut_s)) {
      rises_ = !rises_;
      turned_at_s_ = sense.at_s;
    }
    const bool can_leap = around.grounded > 0 || own.velocity_m_s.y > 0;
    return {.run = std::clamp((soon_m.x - wanted_m(rival.sword, attacks)) / kFullRunM, -1.0, 1.0),
            .jump = attacks && soon_m.x < style_.leap_within_m && can_leap,
            .turn_rad =
                (rises_ ? style_.high_rad : style_.low_rad) - wrapped(sense.stick_rad - line_rad),
            .tilt = std::abs(blade_rad) < style_.stretch_within_rad ? 1 : style_.rest_tilt};
  }

 private:
  [[nodiscard]] double wanted_m(const sword::SwordView& rival, bool attacks) const {
    constexpr double kFullSwingRadS = 10;
    return (attacks ? style_.attack_m : style_.wait_m) +
           style_.from_swing_m * std::min(1.0, std::abs(rival.spin_rad_s) / kFullSwingRadS) -
           style_.from_point_m * std::cos(rival.angle_rad + rival.spin_rad_s * style_.blade_lead_s);
  }

  FlurryStyle style_;
  bool rises_ = true;
  double turned_at_s_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_flurry(const FlurryStyle& style, const sword::HumanLimits& limits,
                                 Random random) {
  const Random of_feet(random.below(1ULL << 53U), "feet");
  return sword::make_human(
      sword::with_footwork(std::make_unique<Flurry>(style), {.escape_share = 0.5}, of_feet), limits,
      random);
}

}  // namespace feelbench::tasks
