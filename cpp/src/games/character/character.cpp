#include "games/character/character.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench::character {
namespace {

/// In widths. The probes stand in from the sides, so that a wall is not taken for a floor.
constexpr double kProbeSpread = 0.45;

/// A body that rises this much faster than the ground is leaving it.
constexpr double kLeavingMS = 0.01;

/// How closely the instant of leaving an edge is found.
constexpr double kEdgeTimingS = 1e-4;

/// The first release of the jump button in a step.
const ActionChange* find_release(std::span<const ActionChange> changes) {
  const auto found = std::ranges::find_if(changes, [](const ActionChange& change) {
    return change.action == Character::kJump && change.value == 0;
  });
  return found == changes.end() ? nullptr : &*found;
}

}  // namespace

void CharacterTuning::declare(Schema<CharacterTuning>& schema) {
  schema.include(&CharacterTuning::jump);
  schema.add("run_speed_m_s", &CharacterTuning::run_speed_m_s,
             {.unit = "m/s", .max = 30, .help = "Speed over the ground at full stick"});
  schema.add("run_accel_m_s2", &CharacterTuning::run_accel_m_s2,
             {.unit = "m/s^2", .max = 1000, .help = "Acceleration and braking on the ground"});
  schema.add("air_control", &CharacterTuning::air_control,
             {.max = 1, .help = "Share of that acceleration which the stick has in the air"});
  schema.add(
      "air_brake", &CharacterTuning::air_brake,
      {.max = 1, .help = "Share of it that slows the body in the air with the stick let go"});
  schema.add("overspeed_brake", &CharacterTuning::overspeed_brake,
             {.max = 1, .help = "Share of the braking that acts above run speed, stick held on"});
  schema.add("takeoff_boost_m_s", &CharacterTuning::takeoff_boost_m_s,
             {.unit = "m/s", .max = 30, .help = "Sideways speed that a jump adds at full stick"});
  schema.add("coyote_s", &CharacterTuning::coyote_s,
             {.unit = "s", .max = 1, .help = "How long after leaving an edge a jump still works"});
  schema.add("buffer_s", &CharacterTuning::buffer_s,
             {.unit = "s", .max = 1, .help = "How long a press in the air waits for a landing"});
  schema.add("zero_takeoff_speed", &CharacterTuning::zero_takeoff_speed,
             {.help = "Discard vertical speed at take-off, instead of adding the jump to it"});
}

std::vector<Action> Character::actions() {
  return {{"move", ActionKind::axis, "Run left (-1) or right (1)"},
          {"jump", ActionKind::button, "Jump; hold for a higher one"}};
}

std::vector<Action> Character::all_actions() {
  std::vector<Action> all = actions();
  all.push_back({"move_y", ActionKind::axis, "Up (1) climbs and aims a leap; down (-1) rolls"});
  return all;
}

Character::Character(World& world, const CharacterTuning& tuning, const Spawn& spawn,
                     const Skills& skills)
    : world_(world),
      tuning_(tuning),
      law_(tuning.make_law ? tuning.make_law() : make_jump_law(tuning.jump)),
      meets_(spawn.meets),
      figure_{&world,
              {},
              static_cast<Layers>(spawn.meets & (kAllLayers ^ kLayer ^ kHeldLayers)),
              spawn.build} {
  BodyState state{spawn.feet_m + Vec2{0, spawn.build.size_m.y / 2}, 0, spawn.velocity_m_s};
  if (skills.footing) {
    footing_.emplace(*skills.footing, spawn.slippery);
    has_friction_ = footing_->slides();
    state.position_m.y += skills.footing->clearance_m;
    if (skills.roll) {
      rolling_.emplace(*skills.roll, skills.footing->floor_normal_y());
    }
  }
  if (skills.agility.does_anything()) {
    agility_.emplace(skills.agility);
  }
  figure_.body = world.add_body(body_def(state));
  if (footing_) {
    find_footing(*footing_, state, 0);
  } else {
    find_ground(state);
  }
  grounded_at_s_ = grounded() ? 0 : kNever;
}

double Character::max_step_s(const Step& step, const SeatInput& input) const {
  if (rolling_ && rolling_->is_rolled()) {
    return rolling_->max_step_s(figure_);
  }
  if (!law_->times_events() || (agility_ && agility_->coasts())) {
    return kAnyStep;
  }
  const Flight flight = plan_flight(step, input, pending_press(step, input));
  return flight.grounded && !flight.launches() ? kAnyStep : law_->max_step_s(flight);
}

void Character::before_step(const Step& step, const SeatInput& input) {
  press_ = pending_press(step, input);
  const Flight flight = plan_flight(step, input, press_);
  Vec2 accel_m_s2{run_accel_m_s2(input.actions[kMove], flight.run_speed_m_s, step.dt_s), 0};

  if (flight.launch_offset_s) {
    launch(step, press_, *flight.launch_offset_s);
    accel_m_s2.x += input.actions[kMove] * tuning_.takeoff_boost_m_s / step.dt_s;
  } else if (const ActionChange* release = find_release(input.changes)) {
    takeoff_.released_at_s = std::min(takeoff_.released_at_s, release->made_at_s);
  }
  settle_m_s_ = 0;
  const bool skill_decides = (footing_ || agility_) && use_skills(step, input, accel_m_s2);
  if (!grounded() && !skill_decides) {
    const Thrust thrust = law_->thrust(flight);
    if (thrust.kick_m_s != 0) {
      world_.apply_impulse(figure_.body, {0, kFigureMassKg * thrust.kick_m_s});
    }
    accel_m_s2.y = thrust.accel_m_s2 - world_.gravity().y;
    settle_m_s_ = thrust.settle_m_s;
    takeoff_.position_m.y += thrust.lead_in_m;
  }
  if (accel_m_s2 != Vec2{}) {
    world_.apply_force(figure_.body, accel_m_s2 * kFigureMassKg);
  }
}

void Character::after_step(const Step& step) {
  BodyState state = world_.state(figure_.body);
  state.velocity_m_s.y += settle_m_s_;
  const bool was_grounded = grounded();
  if (footing_) {
    find_footing(*footing_, state, step.dt_s);
  } else {
    find_ground(state);
  }
  if (agility_) {
    grounded() || rolled() ? agility_->land() : agility_->feel(figure_, step.dt_s);
  }
  if (rolled()) {
    jumping_ = false;
    grounded_at_s_ = kNever;
  } else if (grounded()) {
    jumping_ = false;
    grounded_at_s_ = step.end_s();
  } else if (was_grounded && law_->times_events()) {
    const Vec2 velocity_m_s = state.velocity_m_s - ground_velocity_m_s_;
    const Vec2 from_m = state.position_m - velocity_m_s * step.dt_s;
    grounded_at_s_ = step.start_s + footing_lasts_s(from_m, velocity_m_s, step.dt_s);
  } else if (settle_m_s_ != 0) {
    world_.apply_impulse(figure_.body, {0, kFigureMassKg * settle_m_s_});
  }
}

double Character::ideal_apex_m() const {
  constexpr double kForeverS = 1e6;
  return law_->ideal_apex_m(
      std::clamp(takeoff_.released_at_s - takeoff_.held_from_s, 0.0, kForeverS));
}

/// The press that could start a jump in this step: its first, or else one that is buffered.
Character::Press Character::pending_press(const Step& step, const SeatInput& input) const {
  Press press = press_;
  press.held_for_s = press.released_at_s == kAnyStep ? kAnyStep : 0;
  bool is_new = false;
  for (const ActionChange& change : input.changes) {
    if (change.action != kJump) {
      continue;
    }
    if (change.value != 0 && !is_new) {
      is_new = true;
      press = {step.start_s + (law_->times_events() ? change.offset_s : 0), change.made_at_s};
    } else if (change.value == 0 && press.released_at_s == kAnyStep) {
      press.released_at_s = change.made_at_s;
      press.held_for_s = change.offset_s;
    }
  }
  return press;
}

Flight Character::plan_flight(const Step& step, const SeatInput& input, const Press& press) const {
  const BodyState state = world_.state(figure_.body);
  Flight flight{.dt_s = step.dt_s,
                .speed_m_s = state.velocity_m_s.y,
                .run_speed_m_s = state.velocity_m_s.x - ground_velocity_m_s_.x,
                .gained_m = state.position_m.y - takeoff_.position_m.y,
                .grounded = grounded(),
                .jumping = jumping_,
                .keeps_speed = !tuning_.zero_takeoff_speed};

  const double launch_s = std::max(step.start_s, press.at_s);
  const double offset_s = launch_s - step.start_s;
  const double airborne_s =
      grounded() ? offset_s - footing_lasts_s(state.position_m, {flight.run_speed_m_s, 0}, offset_s)
                 : launch_s - grounded_at_s_;
  if (airborne_s <= tuning_.coyote_s && launch_s - press.at_s <= tuning_.buffer_s) {
    flight.launch_offset_s = offset_s;
    flight.held_for_s = press.held_for_s;
  } else if (jumping_ && takeoff_.released_at_s == kAnyStep) {
    const ActionChange* release = find_release(input.changes);
    flight.held_for_s = release != nullptr ? release->offset_s : kAnyStep;
  }
  return flight;
}

void Character::launch(const Step& step, const Press& press, double offset_s) {
  const BodyState state = world_.state(figure_.body);
  const bool was_buffered = press.at_s < step.start_s;
  takeoff_ = {.at_s = step.start_s + offset_s,
              .position_m = state.position_m + Vec2{state.velocity_m_s.x * offset_s, 0},
              .pressed_at_s = press.made_at_s,
              .held_from_s = press.made_at_s + (was_buffered ? step.start_s - press.at_s : 0),
              .released_at_s = press.released_at_s};
  press_ = {};
  ground_.reset();
  grounded_at_s_ = kNever;
  jumping_ = true;
  ++jumps_;
}

double Character::run_accel_m_s2(double stick, double speed_m_s, double dt_s) const {
  const double air_share = stick == 0 ? tuning_.air_brake : tuning_.air_control;
  const bool is_overspeed = stick * speed_m_s > 0 && std::abs(speed_m_s) > tuning_.run_speed_m_s;
  const double most_m_s2 = tuning_.run_accel_m_s2 * (grounded() ? 1 : air_share) *
                           (is_overspeed ? tuning_.overspeed_brake : 1);
  return std::clamp((stick * tuning_.run_speed_m_s - speed_m_s) / dt_s, -most_m_s2, most_m_s2);
}

bool Character::is_leaving(const BodyState& state) const {
  return jumping_ && state.velocity_m_s.y > std::max(0.0, ground_velocity_m_s_.y) + kLeavingMS;
}

void Character::find_ground(const BodyState& state) {
  ground_.reset();
  if (is_leaving(state)) {
    return;
  }
  ground_ = ground_under(state.position_m);
  if (ground_) {
    ground_velocity_m_s_ = world_.state(*ground_).velocity_m_s;
  }
}

std::optional<BodyId> Character::ground_under(Vec2 position_m) const {
  const Vec2 size_m = figure_.build.size_m;
  for (const double side_m : {-kProbeSpread * size_m.x, kProbeSpread * size_m.x}) {
    const Vec2 hip_m = position_m + Vec2{side_m, 0};
    const Vec2 below_m = hip_m - Vec2{0, size_m.y / 2 + kProbeReachM};
    if (const auto hit = world_.cast_ray(hip_m, below_m, figure_.solid)) {
      return hit->body;
    }
  }
  return std::nullopt;
}

/// How much of `span_s` passes before a body that starts on the ground runs off it.
double Character::footing_lasts_s(Vec2 from_m, Vec2 velocity_m_s, double span_s) const {
  const auto stands_at = [&](double time_s) {
    const Vec2 at_m = from_m + velocity_m_s * time_s;
    return footing_ ? footing_->holds_at(figure_, at_m) : ground_under(at_m).has_value();
  };
  // Where only a contact holds the body, probes cannot say when that ends.
  if (span_s == 0 || stands_at(span_s) || (footing_ && !stands_at(0))) {
    return span_s;
  }
  double on_s = 0;
  double off_s = span_s;
  while (off_s - on_s > kEdgeTimingS) {
    const double middle_s = (on_s + off_s) / 2;
    (stands_at(middle_s) ? on_s : off_s) = middle_s;
  }
  return on_s;
}

}  // namespace feelbench::character
