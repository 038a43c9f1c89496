#include "games/tasks/biped_bot.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace feelbench::tasks {
namespace {

/// The biped task's readings, in their order.
struct BipedView {
  struct Bend {
    double angle_rad = 0;
    double spin_rad_s = 0;
  };

  struct Leg {
    Bend hip;
    Bend knee;
    Bend ankle;
    double is_down = 0;
  };

  BodyState torso;
  std::array<Leg, 2> legs;
  std::array<double, kGroundAheadM.size()> ground_m{};

  static BipedView read(std::span<const double> readings) {
    std::array<double, sizeof(BipedView) / sizeof(double)> values{};
    std::ranges::copy(readings, values.begin());
    return std::bit_cast<BipedView>(values);
  }
};

/// A target in radians, and what it gains with the state of the walk.
struct Feedback {
  double base = 0;
  double per_past_m = 0;  ///< Of the hips, past the stance ankle.
  double per_m_s = 0;
  double per_rise_m = 0;  ///< Of the ground, over the next step.
};

struct HalfStep {
  double longest_s = 0;
  Feedback swing_thigh;  ///< In the world's frame.
  Feedback swing_knee;
  Feedback swing_ankle;
  Feedback stance_knee;
  Feedback stance_ankle;
};

// CMA-ES found these numbers, from SIMBICON's, for the task's return on both engines.
constexpr HalfStep kLift = {.longest_s = 0.134,
                            .swing_thigh = {0.147, 0.823, 0.341, 2.116},
                            .swing_knee = {.base = -1.959, .per_rise_m = -1.34},
                            .swing_ankle = {0.8},
                            .stance_knee = {-0.352},
                            .stance_ankle = {1.451, 0, -0.521, -0.662}};
constexpr HalfStep kStrike = {.longest_s = 0.489,
                              .swing_thigh = {-0.387, -1.524, 0.27, -2.231},
                              .swing_knee = {.base = 0.526, .per_rise_m = -1.34},
                              .swing_ankle = {0.296},
                              .stance_knee = {-0.469},
                              .stance_ankle = {1.595, 0, -0.521, -0.662}};
constexpr Feedback kLean = {-0.325, 0, 0.246, -1.859};

// The stance hip holds the torso up. Its target is this far from its angle for each of these.
constexpr double kPerTiltError = 2.094;
constexpr double kPerTorsoSpinS = 0.213;
constexpr double kPerOwnSpinS = -0.062;
constexpr double kPerSwingError = -0.52;

class BipedBot final : public Bot {
 public:
  void act(double at_s, std::span<const double> readings, std::span<double> actions) override {
    constexpr double kLinkM = 0.45;
    const BipedView view = BipedView::read(readings);
    keep_step(at_s, view);
    const HalfStep& half = strikes_ ? kStrike : kLift;
    const BipedView::Leg& stance = view.legs.at(1 - swing_);
    const double thigh_rad = view.torso.angle_rad + stance.hip.angle_rad;
    const double past_m =
        -kLinkM * (std::sin(thigh_rad) + std::sin(thigh_rad + stance.knee.angle_rad));
    const auto target_rad = [&](const Feedback& it) {
      return it.base + it.per_past_m * past_m + it.per_m_s * view.torso.velocity_m_s.x +
             it.per_rise_m * (view.ground_m[3] - view.ground_m[1]);
    };
    const double swing_hip_rad = target_rad(half.swing_thigh) - view.torso.angle_rad;
    const double stance_hip_rad =
        stance.hip.angle_rad + kPerTiltError * (view.torso.angle_rad - target_rad(kLean)) +
        kPerTorsoSpinS * view.torso.spin_rad_s + kPerOwnSpinS * stance.hip.spin_rad_s +
        kPerSwingError * (swing_hip_rad - view.legs.at(swing_).hip.angle_rad);
    ask({swing_hip_rad, target_rad(half.swing_knee), target_rad(half.swing_ankle)},
        actions.subspan(3 * swing_));
    ask({stance_hip_rad, target_rad(half.stance_knee), target_rad(half.stance_ankle)},
        actions.subspan(3 * (1 - swing_)));
  }

 private:
  static void ask(const std::array<double, 3>& targets_rad, std::span<double> of_leg) {
    std::ranges::transform(
        targets_rad, kTargetRanges, of_leg.begin(), [](double to_rad, AngleLimits range) {
          const double share = (to_rad - range.lower_rad) / (range.upper_rad - range.lower_rad);
          return std::clamp(2 * share - 1, -1.0, 1.0);
        });
  }

  void keep_step(double at_s, const BipedView& view) {
    const bool has_landed = strikes_ && view.legs.at(swing_).is_down != 0;
    if (has_landed || at_s - began_s_ > (strikes_ ? kStrike : kLift).longest_s) {
      swing_ = strikes_ ? 1 - swing_ : swing_;
      strikes_ = !strikes_;
      began_s_ = at_s;
    }
  }

  std::size_t swing_ = 0;
  bool strikes_ = false;
  double began_s_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_biped_bot() { return std::make_unique<BipedBot>(); }

}  // namespace feelbench::tasks
