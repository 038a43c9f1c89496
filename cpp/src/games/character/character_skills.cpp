// How the character weaves footing, rolling and agility into its run and its jump.

#include <algorithm>
#include <cmath>

#include "games/character/character.hpp"

namespace feelbench::character {

BodyDef Character::body_def(const BodyState& state) const {
  BodyDef def{.shape = Box{figure_.build.size_m},
              .state = state,
              .mass_kg = kFigureMassKg,
              .lock_rotation = true,
              .friction = 0,
              .layers = kLayer,
              .collides_with = meets_};
  if (figure_.build.is_capsule) {
    def.parts = {{Capsule{figure_.build.size_m}}};
  }
  if (footing_) {
    const FootingTuning& tuning = footing_->tuning();
    def.lock_rotation = tuning.lock_rotation && !rolled();
    def.friction = has_friction_ || rolled() ? tuning.foot_friction : 0;
    def.restitution = tuning.restitution;
  }
  if (rolling_ && rolling_->is_rolled()) {
    def.shape = Circle{rolling_->radius_m()};
  }
  return def;
}

void Character::replace_body(const BodyState& state) {
  if (world_.status() != Status::diverged) {
    world_.remove_body(figure_.body);
    figure_.body = world_.add_body(body_def(state));
  }
}

void Character::throw_off(Vec2 velocity_m_s) {
  world_.set_velocity(figure_.body, velocity_m_s);
  ground_.reset();
  grounded_at_s_ = kNever;
  jumping_ = is_thrown_ = true;
  takeoff_.released_at_s = std::min(takeoff_.released_at_s, takeoff_.held_from_s);
}

void Character::swing(const Step& step, const SeatInput& input) {
  press_ = pending_press(step, input);
  grounded_at_s_ = kNever;
  jumping_ = false;
  settle_m_s_ = 0;
}

void Character::shift(Vec2 by_m) {
  const BodyState state = figure_.state();
  world_.set_pose(figure_.body, state.position_m + by_m, state.angle_rad);
  takeoff_.position_m = takeoff_.position_m + by_m;
}

void Character::forget(BodyId body) {
  if (ground_ == body) {
    ground_.reset();
    if (footing_) {
      footing_->let_go();
    }
  }
}

/// True if a skill decides the step's vertical motion, in place of the jump's law.
bool Character::use_skills(const Step& step, const SeatInput& input, Vec2& accel_m_s2) {
  stick_ = {input.actions[kMove], footing_ ? input.actions[kMoveY] : 1};
  if (rolling_ && rolling_->is_rolled()) {
    accel_m_s2 = {};
    rolling_->drive(figure_, stick_.x, step.dt_s);
    return true;
  }
  const bool is_agile = agility_ && !grounded() && use_agility(*agility_, step, accel_m_s2);
  if (footing_) {
    Footing& footing = *footing_;
    if (!grounded()) {
      footing.let_go();
    } else if (footing.hold()) {
      accel_m_s2 = {};
    } else {
      accel_m_s2 = accel_m_s2 * tuning_.air_control;  // Feet get no purchase on a steep slope.
    }
    if (std::exchange(has_friction_, footing.slides()) != footing.slides()) {
      replace_body(figure_.state());
    }
    footing.before_step(figure_,
                        {stick_.x * tuning_.run_speed_m_s, tuning_.run_accel_m_s2, step.dt_s});
  }
  is_thrown_ = is_thrown_ && !grounded() && figure_.state().velocity_m_s.y > 0;
  return is_agile || is_thrown_;
}

bool Character::use_agility(Agility& agility, const Step& step, Vec2& accel_m_s2) {
  const bool is_taking_off = jumping_ && takeoff_.at_s >= step.start_s;
  if (is_taking_off) {
    return false;
  }
  const bool leaps =
      step.start_s - press_.at_s <= tuning_.buffer_s && agility.leap(figure_, stick_);
  const bool climbs = !leaps && agility.climb(figure_, stick_);
  if (leaps || climbs) {
    jumping_ = true;
    grounded_at_s_ = kNever;
    takeoff_.released_at_s = std::min(takeoff_.released_at_s, takeoff_.held_from_s);
  }
  if (leaps) {
    press_ = {};
    ++leaps_;
  }
  if (leaps || (agility.keeps_speed() && accel_m_s2.x * figure_.state().velocity_m_s.x < 0)) {
    accel_m_s2.x = 0;
  }
  // Half of gravity in a leap's first step keeps the engine's steps on its parabola.
  const double leap_share = leaps ? 0.5 : 0;
  accel_m_s2.y = -world_.gravity().y * (climbs ? 1 : leap_share);
  return agility.coasts();
}

void Character::find_footing(Footing& footing, const BodyState& state, double dt_s) {
  constexpr double kSlowestRollMS = 1;
  const bool holds_down = stick_.y < -0.5;
  Touches touches = touches_of(figure_, footing.tuning().floor_normal_y());
  ground_.reset();
  if (rolling_ && rolling_->is_rolled()) {
    std::optional<BodyState> box = rolling_->uncurl(figure_, touches, holds_down, dt_s);
    if (!box) {
      return;
    }
    const bool stays_upright = footing.tuning().lock_rotation && !footing.tuning().match_incline;
    box->angle_rad = stays_upright ? 0 : box->angle_rad;
    replace_body(*box);
    footing.before_step(figure_, {});
    touches = {};
  }
  const bool is_rising = is_leaving(state);
  footing.after_step(figure_, touches, is_rising && !touches.floor, dt_s);
  ground_velocity_m_s_ = footing.carried_m_s();
  const bool is_perched = !footing.hold() && touches.steep && !is_rising;
  if (const std::optional<Foothold>& hold = footing.hold()) {
    ground_ = hold->body;
  } else if (touches.steep && is_perched) {
    ground_ = touches.steep->a;
  }
  const double speed_m_s = length(figure_.state().velocity_m_s - ground_velocity_m_s_);
  const bool runs = footing.hold() && (stick_.x != 0 || speed_m_s > kSlowestRollMS);
  if (rolling_) {
    if (const auto ball = rolling_->curl(figure_, touches, is_perched, holds_down && runs)) {
      footing.let_go();
      ground_.reset();
      replace_body(*ball);
    }
  }
}

}  // namespace feelbench::character
