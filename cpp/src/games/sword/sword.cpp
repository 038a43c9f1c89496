#include "games/sword/sword.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/angle.hpp"

namespace feelbench::sword {

void SwordView::declare(std::vector<Observation>& observations, const std::string& whose) {
  observations.insert(observations.end(),
                      {{whose + "hilt_x_m", "m", "Where the hilt is"},
                       {whose + "hilt_y_m", "m", "The same, upwards"},
                       {whose + "blade_rad", "rad", "Anticlockwise from the right; does not wrap"},
                       {whose + "blade_rad_s", "rad/s", "How fast the blade turns"},
                       {whose + "weight", "", "Mass and moment, against those at rest"}});
}

void SwordView::write(std::span<double> values) const {
  std::ranges::copy(std::array{hilt_m.x, hilt_m.y, angle_rad, spin_rad_s, weight}, values.begin());
}

SwordView SwordView::read(std::span<const double> values) {
  return {{values[0], values[1]}, values[2], values[3], values[4]};
}

std::vector<Action> Sword::actions() {
  return {{"stick_x", ActionKind::axis, "Hold the sword to the left (-1) or the right (1)"},
          {"stick_y", ActionKind::axis, "Hold it down (-1) or up (1)"}};
}

std::vector<Preset> sword_presets() {
  const Setting big_moment{"gyration_m", 0.5};
  const Setting full_torque{"swing_torque", 1};
  const Setting long_arc{"full_arc_deg", 720};
  const Setting circle{"anchor", "circle"};
  return {{"prototype",
           "None of the three fixes against spinning",
           {big_moment, full_torque, long_arc, circle}},
          {"light_tip", "The first fix alone: a tip that a block can deflect", {long_arc, circle}},
          {"capped_weight",
           "The second alone: full weight from a 180 degree swing",
           {big_moment, full_torque, circle}},
          {"low_anchor",
           "The third alone: the hands on a lowered ellipse",
           {big_moment, full_torque, long_arc}},
          {"shipped", "All three, as in the defaults", {}}};
}

Sword::Sword(World& world, const SwordTuning& tuning, const Grip& grip, Layers layer,
             Layers collides_with)
    : world_(world),
      controller_(tuning, grip),
      radius_m_(length({tuning.blade_length_m * std::max(tuning.balance, 1 - tuning.balance),
                        tuning.blade_thickness_m / 2})) {
  BodyDef def = controller_.blade(grip);
  def.layers = layer;
  def.collides_with = collides_with;
  body_ = world.add_body(def);
  after_step();
}

Mover Sword::mover(const Grip& grip) const {
  const SwordTuning& tuning = controller_.tuning();
  const SwordGain gain = controller_.most_gain(grip, state_);
  return {.bar = blade_,
          .centre_m = state_.position_m,
          .radius_m = radius_m_,
          .carried_m_s = grip.body_m_s,
          .shift = {length(grip.body_m_s - state_.velocity_m_s), gain.shift_m_s2},
          .turn = {radius_m_ * std::abs(state_.spin_rad_s), radius_m_ * gain.turn_rad_s2},
          .leverage = (1 + tuning.blade_restitution) * length({1, radius_m_ / tuning.gyration_m})};
}

Heading Sword::heading_in(const Grip& grip, double dt_s) const {
  const SwordPush push = SwordController(controller_).push(grip, state_, world_.gravity(), dt_s);
  return {.core = blade_,
          .state = state_,
          .push_m_s2 = push.force_n / push.mass.mass_kg + world_.gravity(),
          .push_rad_s2 = push.torque_n_m / push.mass.inertia_kg_m2};
}

void Sword::before_step(const Grip& grip, double dt_s) {
  const double before = weight();
  const SwordPush push = controller_.push(grip, state_, world_.gravity(), dt_s);
  if (weight() != before) {
    const Mass gained = controller_.mass_at(std::max(0.0, weight() - before));
    weight_energy_j_ += (gained.mass_kg * dot(state_.velocity_m_s, state_.velocity_m_s) +
                         gained.inertia_kg_m2 * state_.spin_rad_s * state_.spin_rad_s) /
                        2;
    peak_weight_ = std::max(peak_weight_, weight());
    world_.set_mass(body_, push.mass);
  }
  world_.apply_force(body_, push.force_n, push.torque_n_m);
  hand_force_n_ = push.force_n + world_.gravity() * push.mass.mass_kg;
}

void Sword::after_step() {
  state_ = world_.state(body_);
  blade_ = blade_at(state_.position_m, state_.angle_rad);
}

Bar Sword::blade_at(Vec2 centre_m, double angle_rad) const {
  const SwordTuning& tuning = controller_.tuning();
  const Vec2 along = heading(angle_rad);
  return {centre_m + along * (tuning.blade_length_m * (0.5 - tuning.balance)),
          along,
          {tuning.blade_length_m / 2, tuning.blade_thickness_m / 2}};
}

SwordView Sword::view() const {
  return {blade_.hilt_m(), state_.angle_rad, state_.spin_rad_s, weight()};
}

Vec2 Sword::velocity_at(Vec2 point_m) const {
  const Vec2 arm_m = blade_.nearest_m(point_m) - state_.position_m;
  return state_.velocity_m_s + Vec2{-arm_m.y, arm_m.x} * state_.spin_rad_s;
}

double Sword::gap_rad() const { return wrapped(controller_.aim_rad() - state_.angle_rad); }

}  // namespace feelbench::sword
