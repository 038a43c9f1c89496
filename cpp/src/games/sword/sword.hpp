#pragma once

#include <span>
#include <vector>

#include "feelbench/registry.hpp"
#include "feelbench/sword.hpp"
#include "feelbench/world.hpp"
#include "games/sword/bar.hpp"
#include "games/sword/tunnel_guard.hpp"

namespace feelbench::sword {

/// Sword Bros before its three fixes against spinning, with each alone, and with all of them.
std::vector<Preset> sword_presets();

/// What can be seen of a sword.
struct SwordView {
  static constexpr std::size_t kObservations = 5;

  Vec2 hilt_m;
  double angle_rad = 0;
  double spin_rad_s = 0;
  double weight = 1;

  /// Adds them, with `whose` before each name.
  static void declare(std::vector<Observation>& observations, const std::string& whose = {});
  void write(std::span<double> values) const;
  static SwordView read(std::span<const double> values);
};

/// A blade in a world, which a SwordController drives.
class Sword {
 public:
  /// `stick_x` and `stick_y`.
  static std::vector<Action> actions();
  /// Reads them from the end of a seat's actions.
  static Vec2 stick_in(std::span<const double> actions) {
    return {actions[actions.size() - 2], actions.back()};
  }

  /// Adds it at rest, where `grip` wants it.
  Sword(World& world, const SwordTuning& tuning, const Grip& grip, Layers layer,
        Layers collides_with);

  /// Bounds its motion in the coming step.
  [[nodiscard]] Mover mover(const Grip& grip) const;
  /// With the push that it would get in a step of that length.
  [[nodiscard]] Heading heading_in(const Grip& grip, double dt_s) const;

  void before_step(const Grip& grip, double dt_s);
  void after_step();

  [[nodiscard]] BodyId body() const { return body_; }
  [[nodiscard]] const BodyState& state() const { return state_; }
  [[nodiscard]] const Bar& blade() const { return blade_; }
  [[nodiscard]] Bar blade_at(Vec2 centre_m, double angle_rad) const;
  [[nodiscard]] SwordView view() const;

  /// From the centre of mass to the furthest corner.
  [[nodiscard]] double radius_m() const { return radius_m_; }
  /// Of the blade where it is nearest to a point, since a contact is placed only to within a step.
  [[nodiscard]] Vec2 velocity_at(Vec2 point_m) const;

  /// From the blade to the stick, the shorter way round.
  [[nodiscard]] double gap_rad() const;
  /// From the hilt to where the stick wants the hands.
  [[nodiscard]] Vec2 hand_error_m() const { return controller_.hands_m() - blade_.hilt_m(); }

  /// What the hands pushed with in the latest step, beyond holding it up.
  [[nodiscard]] Vec2 hand_force_n() const { return hand_force_n_; }

  [[nodiscard]] double weight() const { return controller_.weight(); }
  [[nodiscard]] double peak_weight() const { return peak_weight_; }
  /// Gaining weight keeps the velocity, and so adds kinetic energy. This is the sum of it.
  [[nodiscard]] double weight_energy_j() const { return weight_energy_j_; }

 private:
  World& world_;
  SwordController controller_;
  double radius_m_;
  BodyId body_;
  BodyState state_;
  Bar blade_;
  Vec2 hand_force_n_;
  double peak_weight_ = 1;
  double weight_energy_j_ = 0;
};

}  // namespace feelbench::sword
