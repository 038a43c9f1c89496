#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "feelbench/jump_law.hpp"
#include "feelbench/world.hpp"
#include "games/character/agility.hpp"
#include "games/character/footing.hpp"
#include "games/character/rolling.hpp"

namespace feelbench::character {

using JumpLawFactory = std::function<std::unique_ptr<JumpLaw>()>;

struct CharacterTuning {
  JumpTuning jump;
  double run_speed_m_s = 6;
  double run_accel_m_s2 = 60;
  double air_control = 0.25;
  double air_brake = 0;
  double overspeed_brake = 1;
  double takeoff_boost_m_s = 0;
  double coyote_s = 0;
  double buffer_s = 0;
  bool zero_takeoff_speed = true;
  JumpLawFactory make_law;  ///< A user's, in place of the one that `jump` names.

  static void declare(Schema<CharacterTuning>& schema);
};

/// What a character can do beyond running and jumping on a level floor.
struct Skills {
  std::optional<FootingTuning> footing;
  std::optional<RollTuning> roll;  ///< It needs footing.
  AgilityTuning agility;
};

/// Where a character starts, and among what.
struct Spawn {
  Vec2 feet_m;  ///< The middle of its soles.
  Vec2 velocity_m_s;
  Layers meets = kAllLayers;
  std::vector<BodyId> slippery;
  Build build;
};

/// Where and when a jump began.
struct Takeoff {
  double at_s = 0;  ///< In simulated time.
  Vec2 position_m;
  double pressed_at_s = 0;  ///< By the player's clock, as are the next two.
  double held_from_s = 0;
  double released_at_s = kAnyStep;
};

/// A run-and-jump controller: a frictionless box that only forces and impulses move.
///
/// Its seat's first actions must be those of actions(), or of all_actions() if it has footing.
/// Without `move_y`, it climbs and leaps as if that were held up.
class Character {
 public:
  enum ActionIndex : std::uint8_t { kMove, kJump, kMoveY };

  static constexpr double kSizeM = kFigureSizeM;
  static constexpr Layers kLayer = 1U << 1U;
  /// For what characters hold, which is nothing to stand on.
  static constexpr Layers kHeldLayers = 0xff00;

  static std::vector<Action> actions();
  static std::vector<Action> all_actions();

  Character(World& world, const CharacterTuning& tuning, const Spawn& spawn,
            const Skills& skills = {});

  [[nodiscard]] double max_step_s(const Step& step, const SeatInput& input) const;
  void before_step(const Step& step, const SeatInput& input);
  void after_step(const Step& step);

  /// In place of before_step(), while gravity and a rope alone move it.
  void swing(const Step& step, const SeatInput& input);
  /// After a step on a conveyor, whose surface moves although its body does not.
  void ride(Vec2 surface_m_s) { ground_velocity_m_s_ = surface_m_s; }

  /// Sends it flying. With footing, it then rises under gravity alone.
  void throw_off(Vec2 velocity_m_s);

  /// For a level that moves back, body and all.
  void shift(Vec2 by_m);
  /// Call it before removing a body that the character may be standing on.
  void forget(BodyId body);

  /// One with footing gets a new body as it curls up, stands up or meets ice.
  [[nodiscard]] BodyId body() const { return figure_.body; }
  /// What it is standing on.
  [[nodiscard]] std::optional<BodyId> ground() const { return ground_; }
  [[nodiscard]] bool grounded() const { return ground_.has_value(); }
  [[nodiscard]] bool jumping() const { return jumping_; }
  [[nodiscard]] int jumps() const { return jumps_; }
  /// From walls and from the air.
  [[nodiscard]] int leaps() const { return leaps_; }
  [[nodiscard]] bool rolled() const { return rolling_ && rolling_->is_rolled(); }
  /// -1 or 1 if it is in the air with a wall in reach to the left or the right.
  [[nodiscard]] int wall() const { return agility_ ? agility_->wall() : 0; }
  /// Of what it last stood on. Running is relative to this, in the air too.
  [[nodiscard]] Vec2 ground_velocity_m_s() const { return ground_velocity_m_s_; }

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
  [[nodiscard]] bool is_leaving(const BodyState& state) const;
  void find_ground(const BodyState& state);
  [[nodiscard]] std::optional<BodyId> ground_under(Vec2 position_m) const;
  [[nodiscard]] double footing_lasts_s(Vec2 from_m, Vec2 velocity_m_s, double span_s) const;

  // In character_skills.cpp.
  [[nodiscard]] BodyDef body_def(const BodyState& state) const;
  void replace_body(const BodyState& state);
  [[nodiscard]] bool use_skills(const Step& step, const SeatInput& input, Vec2& accel_m_s2);
  [[nodiscard]] bool use_agility(Agility& agility, const Step& step, Vec2& accel_m_s2);
  void find_footing(Footing& footing, const BodyState& state, double dt_s);

  World& world_;
  CharacterTuning tuning_;
  std::unique_ptr<JumpLaw> law_;
  std::optional<Footing> footing_;
  std::optional<Rolling> rolling_;
  std::optional<Agility> agility_;
  Layers meets_;
  Figure figure_;
  bool has_friction_ = false;
  Vec2 stick_;
  std::optional<BodyId> ground_;
  Vec2 ground_velocity_m_s_;
  double grounded_at_s_ = kNever;
  Press press_;
  Takeoff takeoff_;
  bool jumping_ = false;
  bool is_thrown_ = false;  ///< Until it stops rising.
  int jumps_ = 0;
  int leaps_ = 0;
  double settle_m_s_ = 0;
};

}  // namespace feelbench::character
