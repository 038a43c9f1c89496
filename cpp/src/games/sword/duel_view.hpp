#pragma once

#include <span>
#include <vector>

#include "games/sword/sword.hpp"

namespace feelbench::sword {

/// What can be seen of a fighter.
struct DuellistView {
  Vec2 position_m;
  Vec2 velocity_m_s;
  double health = 0;
  double safe_s = 0;  ///< Until a blade can hurt again.
  SwordView sword;
};

/// What a seat in a match observes besides.
struct Surroundings {
  double stun_s = 0;
  double rival_stun_s = 0;
  double grounded = 0;
  double rival_grounded = 0;
  double wall = 0;
  double left_m = 0;
  double right_m = 0;
  Vec2 perch_m;  ///< From the soles to the nearest place to stand on a platform above; 0 for none.
  double round = 0;
};

/// What a seat in a duel or a match observes.
struct DuelView {
  DuellistView own;
  DuellistView rival;
  double touches = 0;  ///< How often the blades have met.
  Surroundings around;

  static std::vector<Observation> observations(bool is_match = false);
  /// These two tell a match from a duel by the number of values.
  void write(std::span<double> values) const;
  static DuelView read(std::span<const double> values);

  /// The same, with left and right exchanged.
  [[nodiscard]] DuelView mirrored() const;
  [[nodiscard]] double distance_m() const { return rival.position_m.x - own.position_m.x; }
};

}  // namespace feelbench::sword
