#include "games/sword/duellist.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/angle.hpp"
#include "games/sword/bind.hpp"
#include "games/sword/overlap.hpp"

namespace feelbench::sword {
namespace {

/// How far from the ground and the walls the hands keep a hilt.
constexpr double kFistM = 0.08;

constexpr Layers blade_layer(std::size_t seat) { return seat == 0 ? 0x100 : 0x200; }
static_assert(((blade_layer(0) | blade_layer(1)) & ~character::Character::kHeldLayers) == 0);

character::Skills skills_of(const DuellistTuning& tuning) {
  const character::FootingTuning upright{.match_incline = false, .restitution = 0};
  return {.footing = tuning.combat ? std::optional(upright) : std::nullopt,
          .agility = tuning.agility};
}

Layers met_by_blade(const DuellistTuning& tuning, std::size_t seat) {
  const bool meets_ground = tuning.combat && tuning.combat->blades_meet_ground;
  return character::Character::kLayer | blade_layer(1 - seat) | (meets_ground ? kGroundLayer : 0);
}

}  // namespace

void DuellistTuning::declare(Schema<DuellistTuning>& schema) {
  using Self = DuellistTuning;
  schema.add("health", &Self::health,
             {.min = 1, .max = 300, .help = "A full hit takes 3; it was 6 as first designed"});
  schema.add("full_hit_m_s", &Self::full_hit_m_s,
             {.unit = "m/s", .min = 1, .max = 50, .help = "Speed into the body that takes all 3"});
  schema.add("recovery_s", &Self::recovery_s,
             {.unit = "s", .max = 5, .help = "How long after a hit no blade can hurt"});
  schema.include(&Self::sword);
  schema.include(&Self::character);
  schema.include(&Self::agility);
}

int DuellistTuning::damage_at(double closing_m_s) const {
  return static_cast<int>(kFullDamage * std::clamp(closing_m_s / full_hit_m_s, 0.0, 1.0));
}

std::vector<Action> Duellist::actions(bool is_match) {
  using character::Character;
  std::vector<Action> all = is_match ? Character::all_actions() : Character::actions();
  if (is_match) {
    all.back().help = "Up (1) or down (-1) climbs a wall, and aims a leap";
  }
  std::ranges::move(Sword::actions(), std::back_inserter(all));
  return all;
}

Duellist::Duellist(World& world, const DuellistTuning& tuning, std::size_t seat, Vec2 feet_m)
    : world_(world),
      tuning_(tuning),
      seat_(seat),
      build_(tuning.combat ? tuning.combat->build() : character::Build{}),
      character_(world, tuning.character, {.feet_m = feet_m, .build = build_}, skills_of(tuning)),
      state_(world.state(character_.body())),
      sword_(world, tuning.sword, {{0, 1}, state_.position_m}, blade_layer(seat),
             met_by_blade(tuning, seat)),
      health_(tuning.health) {
  set_can_be_hit(true);
  if (const double short_m = feet_m.y + kFistM - sword_.blade().hilt_m().y;
      tuning.combat && short_m > 0) {
    world.set_pose(sword_.body(), sword_.state().position_m + Vec2{0, short_m},
                   sword_.state().angle_rad);
    sword_.after_step();
  }
}

double Duellist::max_step_s(const Step& step) const {
  return character_.max_step_s(step, input(step));
}

Mover Duellist::blade_mover(const Step& step) const { return sword_.mover(grip(step)); }

Mover Duellist::body_mover(const Step& step) const {
  const character::CharacterTuning& character = tuning_.character;
  const auto& changes = step.seats[seat_].changes;
  const bool may_take_off =
      std::ranges::count(changes, character::Character::kJump, &ActionChange::action) > 0;
  // A leap replaces the velocity, and so can reverse it.
  const double leap_m_s = tuning_.agility.does_anything()
                              ? tuning_.agility.leap_speed_m_s + length(state_.velocity_m_s)
                              : 0;
  return {.bar = body(),
          .centre_m = state_.position_m,
          .radius_m = length(body().half_m),
          .carried_m_s = state_.velocity_m_s,
          .shift = {may_take_off ? std::max(character.jump.takeoff_speed_m_s, leap_m_s) : 0,
                    character.run_accel_m_s2 + character.jump.gravity_m_s2 +
                        character.jump.fall_accel_m_s2}};
}

Heading Duellist::blade_heading(const Step& step, double dt_s) const {
  return sword_.heading_in(grip(step), dt_s);
}

Heading Duellist::body_heading(const Mover& mover) const {
  Heading heading{.core = mover.bar, .state = state_, .whim = mover.shift};
  if (build_.is_capsule) {
    heading.rounding_m = heading.core.half_m.x;
    heading.core.half_m = {0, heading.core.half_m.y - heading.rounding_m};
  }
  return heading;
}

void Duellist::before_step(const Step& step) {
  const Grip held = grip(step);
  stick_ = held.stick;
  character_.before_step(step, input(step));
  sword_.before_step(held, step.dt_s);
  if (const std::optional<CombatTuning>& combat = tuning_.combat) {
    brace_hilt(*combat->arena, step.dt_s);
    // Only a blade in contact pushes back. The weight of a free swing is a fiction, to fly with.
    if (step.start_s < pressed_until_s_) {
      recoil_from(sword_.hand_force_n() * -combat->recoil, step.dt_s);
    }
  }
}

/// Up to a run's speed. Two hooked blades of unequal weight would otherwise tow both bodies away.
void Duellist::recoil_from(Vec2 force_n, double dt_s) {
  if (const double whole_n = length(force_n); whole_n > 0) {
    const double spare_m_s =
        tuning_.character.run_speed_m_s - dot(state_.velocity_m_s, force_n) / whole_n;
    const double most_n = std::max(0.0, spare_m_s) * character::kFigureMassKg / dt_s;
    world_.apply_force(character_.body(), force_n * std::min(1.0, most_n / whole_n));
  }
}

/// Takes away whatever speed would bring the hilt within a fist of the scenery in this step.
void Duellist::brace_hilt(const MatchArena& arena, double dt_s) {
  constexpr double kEasingS = 0.01;  // For a hilt that has been forced nearer than that.
  const double mass_kg = world_.mass(sword_.body()).mass_kg;
  const Vec2 hilt_m = sword_.blade().hilt_m();
  const Vec2 free_m_s = sword_.velocity_at(hilt_m) + sword_.hand_force_n() * (dt_s / mass_kg);
  Vec2 velocity_m_s = free_m_s;
  is_pinned_ = false;
  for (const auto& [normal, gap_m] : arena.faces_near(hilt_m, kFistM + length(free_m_s) * dt_s)) {
    const double room_m = gap_m - kFistM;
    const double most_m_s = room_m / (room_m < 0 ? std::max(dt_s, kEasingS) : dt_s);
    velocity_m_s = velocity_m_s + normal * std::max(0.0, -dot(velocity_m_s, normal) - most_m_s);
    is_pinned_ = is_pinned_ || room_m < -kFistM / 4;
  }
  if (velocity_m_s != free_m_s) {
    world_.apply_impulse(sword_.body(), (velocity_m_s - free_m_s) * mass_kg);
  }
}

std::optional<Blow> Duellist::blow_from(const Duellist& rival) const {
  const auto contact = contact_between(world_, rival.sword_.body(), character_.body());
  if (!contact || !can_be_hit_ || safe_s_ > 0 || rival.stun_s_ > 0 || rival.spent_at_) {
    return std::nullopt;
  }
  const Vec2 velocity_m_s = rival.sword_.velocity_at(contact->point_m) - state_.velocity_m_s;
  const int damage = tuning_.damage_at(dot(velocity_m_s, contact->normal));
  const Vec2 point_m = rival.sword_.blade().nearest_m(contact->point_m);
  return damage > 0 ? std::optional(Blow{damage, point_m, velocity_m_s}) : std::nullopt;
}

void Duellist::after_step(const Step& step) {
  character_.after_step(step);
  state_ = world_.state(character_.body());
  sword_.after_step();
  safe_s_ = std::max(0.0, safe_s_ - step.dt_s);
  if (tuning_.combat) {
    stun_s_ = std::max(0.0, stun_s_ - step.dt_s);
    follow_swing(step);
  }
}

/// A swing is over once the blade has slowed or turned back, or has gone on for half a turn.
void Duellist::follow_swing(const Step& step) {
  constexpr double kChatterS = 0.03;
  const auto has_blade = [&](const Contact& it) {
    return it.a == sword_.body() || it.b == sword_.body();
  };
  if (std::ranges::any_of(world_.contacts(), has_blade)) {
    pressed_until_s_ = step.end_s() + kChatterS;
  }
  if (spent_at_ && step.end_s() >= pressed_until_s_) {
    const BodyState& blade = sword_.state();
    const double onward_rad_s = std::copysign(1, spent_at_->spin_rad_s) * blade.spin_rad_s;
    if (onward_rad_s < tuning_.sword.weight.slowest_swing_rad_s ||
        std::abs(blade.angle_rad - spent_at_->angle_rad) > kTurnRad / 2) {
      spent_at_.reset();
    }
  }
}

void Duellist::take(const Blow& blow, const Duellist& rival) {
  health_ = std::max(0, health_ - blow.damage);
  safe_s_ = tuning_.recovery_s;
  set_can_be_hit(tuning_.combat.has_value());
  if (const std::optional<CombatTuning>& combat = tuning_.combat) {
    stun_s_ = combat->stun_s;
    const double share = (1 + static_cast<double>(blow.damage) / DuellistTuning::kFullDamage) / 2;
    Vec2 throw_m_s = heading(radians(combat->throw_deg)) * (combat->throw_m_s * share);
    throw_m_s.x *= state_.position_m.x < rival.state_.position_m.x ? -1 : 1;
    if (combat->throw_m_s > 0) {
      character_.throw_off(throw_m_s);
      state_.velocity_m_s = throw_m_s;
    }
  }
}

void Duellist::spend_swing() {
  if (tuning_.combat) {
    spent_at_ = sword_.state();
  }
}

void Duellist::fall(Duellist& rival) {
  rival.character_.forget(character_.body());
  world_.remove_body(character_.body());
  world_.set_collides_with(sword_.body(), kGroundLayer | kPlatformLayer);
}

void Duellist::recover(const Duellist& rival, bool blades_touch) {
  if (rival.is_pinned_ || (is_pinned_ && blades_touch)) {
    // Or this body would tread that blade into the ground, or through its own.
    set_can_be_hit(false);
  } else if (!can_be_hit_ && (safe_s_ == 0 || tuning_.combat) &&
             overlap_m(rival.sword_.blade(), body()) < 0) {
    set_can_be_hit(true);
  }
}

Bar Duellist::body() const { return {.middle_m = state_.position_m, .half_m = build_.size_m / 2}; }

std::vector<Vec2> Duellist::outline_m() const {
  if (!build_.is_capsule) {
    const std::array corners_m = body().corners_m();
    return {corners_m.begin(), corners_m.end()};
  }
  constexpr int kCorners = 8;
  const double radius_m = build_.size_m.x / 2;
  std::vector<Vec2> corners_m;
  for (int corner = 0; corner < kCorners; ++corner) {
    const Vec2 out = heading(kTurnRad * (corner + 0.5) / kCorners);
    const Vec2 cap_m{0, std::copysign(build_.size_m.y / 2 - radius_m, out.y)};
    corners_m.push_back(state_.position_m + cap_m + out * radius_m);
  }
  return corners_m;
}

DuellistView Duellist::view() const {
  return {state_.position_m, state_.velocity_m_s, static_cast<double>(health_), safe_s_,
          sword_.view()};
}

SeatInput Duellist::input(const Step& step) const {
  static constexpr std::array<double, 3> kNothingHeld{};
  return stun_s_ > 0 ? SeatInput{kNothingHeld} : step.seats[seat_];
}

Grip Duellist::grip(const Step& step) const {
  return {stun_s_ > 0 ? stick_ : Sword::stick_in(step.seats[seat_].actions), state_.position_m,
          state_.velocity_m_s};
}

void Duellist::set_can_be_hit(bool can) {
  can_be_hit_ = can;
  const Layers ignored = blade_layer(seat_) | (can ? 0 : blade_layer(1 - seat_));
  world_.set_collides_with(character_.body(), kAllLayers ^ ignored);
}

}  // namespace feelbench::sword
