#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "feelbench/world.hpp"
#include "games/character/jump_law.hpp"

namespace feelbench {

struct CharacterTuning {
  JumpTuning jump;
  double run_speed_m_s = 6;
  double run_accel_m_s2 = 60;
  double air_control = 0.25;
  double coyote_s = 0;
  double buffer_s = 0;
  bool zero_takeoff_speed = true;

  static void declare(Schema<CharacterTuning>& schema);
};

/// Where and when a jump began.
struct Takeoff {
  double at_s = 0;  ///< In simulated time.
  Vec2 position_m;
  double pressed_at_s = 0;  ///< By the player's clock, as are the next two.
  double held_from_s = 0;
  double released_at_s = kAnyStep;
};

/// A run-and-jump controller: an upright, frictionless box that only forces and impulses move.
///
/// Its seat's first two actions must be those of actions().
class Character {
 public:
  enum ActionIndex : std::uint8_t { kMove, kJump };

  static constexpr double kSizeM = 1;
  static constexpr Layers kLayer = 1U << 1U;
  /// For what characters hold, which is nothing to stand on.
  static constexpr Layers kHeldLayers = 0xff00;

  static std::vector<Action> actions();

  /// Adds the body with the middle of its soles at `feet_m`.
  Character(World& world, const CharacterTuning& tuning, Vec2 feet_m, Vec2 velocity_m_s = {});

  [[nodiscard]] double max_step_s(const Step& step, const SeatInput& input) const;
  void before_step(const Step& step, const SeatInput& input);
  void after_step(const Step& step);

  [[nodiscard]] BodyId body() const { return body_; }
  /// What it is standing on.
  [[nodiscard]] std::optional<BodyId> ground() const { return ground_; }
  [[nodiscard]] bool grounded() const { return ground_.has_value(); }
  [[nodiscard]] bool jumping() const { return jumping_; }
  [[nodiscard]] int jumps() const { return jumps_; }

  /// Of the latest jump.
  [[nodiscard]] const Takeoff& takeoff() const { return takeoff_; }
  [[nodiscard]] double ideal_apex_m() const;

 private:
  static constexpr double kNever = -std::numeric_limits<double>::infinity();

  /// A press that has not yet become a jump.
  struct Press {
    double at_s = kNever;  ///< In simulated time.
    double made_at_s = 0;
    double released_at_s = kAnyStep;
    double held_for_s = kAnyStep;  ///< Into the current step.
  };

  [[nodiscard]] Press pending_press(const Step& step, const SeatInput& input) const;
  [[nodiscard]] Flight plan_flight(const Step& step, const SeatInput& input,
                                   const Press& press) const;
  void launch(const Step& step, const Press& press, double offset_s);
  [[nodiscard]] double run_accel_m_s2(double stick, double speed_m_s, double dt_s) const;
  void find_ground(const BodyState& state);
  [[nodiscard]] std::optional<BodyId> ground_under(Vec2 position_m) const;
  [[nodiscard]] double footing_lasts_s(Vec2 from_m, Vec2 velocity_m_s, double span_s) const;

  World& world_;
  CharacterTuning tuning_;
  std::unique_ptr<JumpLaw> law_;
  BodyId body_;
  std::optional<BodyId> ground_;
  /// Of what it last stood on. Running is relative to this, in the air too.
  Vec2 ground_velocity_m_s_;
  double grounded_at_s_ = kNever;
  Press press_;
  Takeoff takeoff_;
  bool jumping_ = false;
  int jumps_ = 0;
  double settle_m_s_ = 0;
};

}  // namespace feelbench
