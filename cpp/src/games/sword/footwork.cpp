#include "games/sword/footwork.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace feelbench::sword {
namespace {

constexpr double kOtherLevelM = 1.2;  ///< A rival that stands this much higher is out of reach.
constexpr double kNearM = 3;
constexpr double kLullM = 4.5;  ///< From a rival this far off, there is time to climb.
constexpr double kBlockedM = 0.35;
constexpr double kCorneredM = 0.6;
constexpr double kLongestErrandS = 2.5;

class Footwork final : public Mind {
 public:
  Footwork(std::unique_ptr<Mind> swordplay, const TerrainStyle& style, Random random)
      : swordplay_(std::move(swordplay)), style_(style), random_(random) {}

  Intent decide(const Sense& sense) override {
    Intent intent = swordplay_->decide(sense);
    if (sense.now.around.stun_s > 0 || sense.at_s > until_s_) {
      errand_ = Errand::none;
    }
    choose_errand(sense);
    if (errand_ == Errand::climbing) {
      climb(sense, intent);
    } else if (errand_ == Errand::holding) {
      intent.run = 0;
      intent.jump = false;
    } else if (errand_ != Errand::none) {
      cross(sense, intent);
    }
    if (errand_ != Errand::escaping) {
      clear_obstacle(sense, intent);
    }
    is_pressing_ = intent.jump;
    return intent;
  }

 private:
  enum class Errand : std::uint8_t { none, climbing, holding, dropping, escaping };

  void begin(Errand errand, const Sense& sense, double for_s = kLongestErrandS) {
    errand_ = errand;
    until_s_ = sense.at_s + for_s;
    from_y_m_ = sense.now.own.position_m.y;
    way_ = sense.facing;
  }

  /// It makes up its mind once for each lull and each corner, and only with its feet on the ground.
  void choose_errand(const Sense& sense) {
    const auto& [own, rival, touches, around] = sense.now;
    if (around.grounded == 0) {
      return;
    }
    const double distance_m = sense.now.distance_m();
    const double rise_m = around.rival_grounded > 0 ? rival.position_m.y - own.position_m.y : 0;
    const bool is_lull = distance_m > kLullM;
    const bool is_cornered = around.left_m < kCorneredM && distance_m < kNearM;
    const bool is_new_lull = !std::exchange(was_lull_, is_lull) && is_lull;
    const bool is_new_corner = !std::exchange(was_cornered_, is_cornered) && is_cornered;
    const bool has_changed_level = std::abs(own.position_m.y - from_y_m_) > kOtherLevelM;

    if (errand_ == Errand::climbing && has_changed_level && rise_m < kOtherLevelM) {
      begin(Errand::holding, sense, style_.hold_s * random_.unit());
    } else if (errand_ == Errand::holding
                   ? rise_m > -kOtherLevelM && !is_lull && around.rival_grounded > 0
                   : has_changed_level) {
      errand_ = Errand::none;
    }
    if (errand_ != Errand::none) {
      return;
    }
    if (rise_m > kOtherLevelM && distance_m < kLullM) {
      begin(Errand::climbing, sense);
      return;
    }
    if (rise_m < -kOtherLevelM && distance_m < kNearM) {
      begin(Errand::dropping, sense);
    } else if (is_new_corner && random_.unit() < style_.escape_share) {
      constexpr double kEscapeS = 1;
      begin(Errand::escaping, sense, kEscapeS);
    } else if (is_new_lull && around.perch_m.y > 0 && random_.unit() < style_.perch_share) {
      begin(Errand::climbing, sense);
    }
  }

  /// Up to the nearest platform if there is one, and else towards the rival.
  void climb(const Sense& sense, Intent& intent) const {
    constexpr double kTakeOffM = 2;
    const Surroundings& around = sense.now.around;
    const bool is_over_it = sense.now.own.position_m.y - from_y_m_ > kOtherLevelM &&
                            (around.perch_m.y == 0 || around.perch_m.y > kOtherLevelM);
    if (is_over_it) {
      intent.run = around.perch_m.y > 0 ? 0 : intent.run;
      intent.jump = false;
      return;
    }
    const double ahead_m = around.perch_m.y > 0 ? around.perch_m.x : sense.now.distance_m();
    intent.run = std::clamp(ahead_m, -1.0, 1.0);
    intent.rise = 1;
    intent.jump = std::abs(ahead_m) < kTakeOffM && leaps(sense);
  }

  /// On the way that it first faced, past the rival: off an edge, or over the rival's head.
  void cross(const Sense& sense, Intent& intent) const {
    const bool is_escaping = errand_ == Errand::escaping;
    const bool is_low = sense.now.own.position_m.y - from_y_m_ < kOtherLevelM;
    intent.run = is_escaping && is_low ? 0 : way_ * sense.facing;
    intent.rise = is_escaping ? 1 : 0;
    intent.jump = is_escaping && sense.facing == way_ && leaps(sense);
  }

  /// Jumps at a step that is in the way of a run towards the rival, and climbs what is higher.
  void clear_obstacle(const Sense& sense, Intent& intent) const {
    const Surroundings& around = sense.now.around;
    if (intent.run > 0 && around.right_m < std::min(kBlockedM, sense.now.distance_m())) {
      intent.run = 1;
      intent.rise = 1;
      intent.jump = around.grounded > 0 ? !is_pressing_ : is_pressing_;
    }
  }

  /// Holds the button while the body rises, and presses it afresh once it does not.
  [[nodiscard]] bool leaps(const Sense& sense) const {
    const bool rises = sense.now.around.grounded == 0 && sense.now.own.velocity_m_s.y > 0;
    return rises ? is_pressing_ : !is_pressing_;
  }

  std::unique_ptr<Mind> swordplay_;
  TerrainStyle style_;
  Random random_;
  Errand errand_ = Errand::none;
  double until_s_ = 0;
  double from_y_m_ = 0;
  double way_ = 1;  ///< On the screen.
  bool was_lull_ = false;
  bool was_cornered_ = false;
  bool is_pressing_ = false;
};

}  // namespace

std::unique_ptr<Mind> with_footwork(std::unique_ptr<Mind> swordplay, const TerrainStyle& style,
                                    Random random) {
  return std::make_unique<Footwork>(std::move(swordplay), style, random);
}

}  // namespace feelbench::sword
