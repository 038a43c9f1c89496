#include "games/sword/human.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "core/angle.hpp"

namespace feelbench::sword {
namespace {

/// Errors are redrawn this often by the clock, so that a seed gives the same at every frame rate.
constexpr double kWobbleS = 0.4;

/// A thumb that turned further between two frames would be read as turning the other way.
constexpr double kMostTurnRad = radians(170);

class Human final : public Bot {
 public:
  Human(std::unique_ptr<Mind> mind, const HumanLimits& limits, Random random)
      : mind_(std::move(mind)), limits_(limits), random_(random) {
    const bool drew_clockwise = random_.unit() < 0.5;
    const bool clockwise = limits.faster_way == FasterWay::drawn
                               ? drew_clockwise
                               : limits.faster_way == FasterWay::clockwise;
    faster_way_ = clockwise ? -1 : 1;
  }

  void act(double at_s, std::span<const double> observations, std::span<double> actions) override {
    const DuelView view = DuelView::read(observations);
    if (memory_.empty()) {
      stick_rad_ = view.own.sword.angle_rad;
    }
    const double frame_s = memory_.empty() ? 0 : at_s - memory_.back().at_s;
    remember(at_s, view);
    wobble(at_s, frame_s);

    Sense sense = perceive(at_s, view);
    const double facing = sense.now.distance_m() < 0 ? -1 : 1;
    if (facing < 0) {
      sense = {at_s, sense.now.mirrored(), sense.seen.mirrored(), reflected(stick_rad_), facing};
    }
    const Intent intent = mind_->decide(sense);
    move_thumb(facing * intent.turn_rad, intent, frame_s);

    const Vec2 stick = heading(stick_rad_ + aim_error_rad_) * tilt_;
    std::ranges::copy(std::array{facing * intent.run, intent.jump ? 1.0 : 0.0, intent.rise},
                      actions.begin());
    // A duel has no `move_y`, so there the stick takes its place.
    std::ranges::copy(std::array{stick.x, stick.y}, actions.last(2).begin());
  }

 private:
  struct Glimpse {
    double at_s = 0;
    DuelView view;
  };

  /// Leaves the latest glimpse that has had time to sink in at the front.
  void remember(double at_s, const DuelView& view) {
    memory_.push_back({at_s, view});
    while (memory_.size() > 1 && memory_[1].at_s <= at_s - limits_.reaction_s) {
      memory_.pop_front();
    }
  }

  /// The aim drifts to each new error, since a jump would count as a swing of its own.
  void wobble(double at_s, double frame_s) {
    for (; wobbles_ * kWobbleS <= at_s; ++wobbles_) {
      next_aim_error_rad_ = radians(limits_.aim_noise_deg) * random_.between(-1, 1);
      range_error_m_ = limits_.range_noise_m * random_.between(-1, 1);
    }
    aim_error_rad_ =
        std::lerp(next_aim_error_rad_, aim_error_rad_, std::exp(-3 * frame_s / kWobbleS));
  }

  [[nodiscard]] Sense perceive(double at_s, const DuelView& view) const {
    const auto& [seen_at_s, seen] = memory_.front();
    DuelView now = seen;
    now.own = view.own;
    now.around = view.around;
    now.around.rival_stun_s = seen.around.rival_stun_s;
    now.around.rival_grounded = seen.around.rival_grounded;
    now.rival.position_m.x += seen.rival.velocity_m_s.x * (at_s - seen_at_s) + range_error_m_;
    now.rival.safe_s = std::max(0.0, seen.rival.safe_s - (at_s - seen_at_s));
    return {at_s, now, seen, stick_rad_};
  }

  void move_thumb(double turn_rad, const Intent& intent, double frame_s) {
    const double travel = limits_.thumb_speed_rad_s * frame_s;
    const double ease = turn_rad * faster_way_ > 0 ? 1 : 1 - limits_.handedness;
    const double most_rad = std::min(kMostTurnRad, travel * ease * intent.pace);
    stick_rad_ = wrapped(stick_rad_ + std::clamp(turn_rad, -most_rad, most_rad));
    tilt_ += std::clamp(intent.tilt - tilt_, -travel, travel);
  }

  std::unique_ptr<Mind> mind_;
  HumanLimits limits_;
  Random random_;
  double faster_way_ = 1;  ///< 1 for anticlockwise.
  std::deque<Glimpse> memory_;
  int wobbles_ = 0;
  double next_aim_error_rad_ = 0;
  double aim_error_rad_ = 0;
  double range_error_m_ = 0;
  double stick_rad_ = 0;
  double tilt_ = 1;
};

}  // namespace

void HumanLimits::declare(Schema<HumanLimits>& schema) {
  using Self = HumanLimits;
  schema.add("reaction_s", &Self::reaction_s,
             {.unit = "s", .max = 2, .help = "How late a bot sees what its rival does"});
  schema.add(
      "thumb_speed_rad_s", &Self::thumb_speed_rad_s,
      {.unit = "rad/s", .min = 1, .max = 100, .help = "The fastest that it turns the stick"});
  schema.add("aim_noise_deg", &Self::aim_noise_deg,
             {.unit = "deg", .max = 90, .help = "The most by which its stick is off"});
  schema.add("range_noise_m", &Self::range_noise_m,
             {.unit = "m", .max = 2, .help = "The most by which it misjudges the distance"});
  schema.add("handedness", &Self::handedness,
             {.max = 0.9, .help = "Share of the thumb's speed that it loses the slower way round"});
  schema.add("faster_way", &Self::faster_way,
             {.choices = {"drawn", "clockwise", "anticlockwise"},
              .help = "On the screen; `drawn` lets the seed pick for each bot"});
}

HumanLimits HumanLimits::at_skill(double skill) const {
  return {reaction_s / skill,
          thumb_speed_rad_s * skill,
          aim_noise_deg / skill,
          range_noise_m / skill,
          1 - std::pow(1 - handedness, 1 / skill),
          faster_way};
}

std::unique_ptr<Bot> make_human(std::unique_ptr<Mind> mind, const HumanLimits& limits,
                                Random random) {
  return std::make_unique<Human>(std::move(mind), limits, random);
}

}  // namespace feelbench::sword
