#pragma once

#include <array>
#include <limits>
#include <optional>
#include <span>

#include "games/character/figure.hpp"
#include "games/character/footing_tuning.hpp"

namespace feelbench::character {

/// Where the body stands.
struct Foothold {
  BodyId body;
  double gap_m = 0;       ///< Under the lowest part of the sole.
  Vec2 rightwards{1, 0};  ///< The way along the ground that no foot digs into, going right.
  Vec2 leftwards{1, 0};   ///< The same for going left. It too points to the right.
  bool is_slippery = false;
  bool is_probed = true;  ///< False if only the engine's contact tells of it.

  static Foothold on(const Contact& floor);
};

/// One look at the ground, by upright rays through the left, middle and right of the sole.
class Feet {
 public:
  /// A body that is free to tumble takes whichever side is lowest for its sole.
  Feet(const Figure& figure, const BodyState& state, const FootingTuning& tuning);

  /// Infinite if no foot finds ground that can be run on.
  [[nodiscard]] double gap_m() const;

  /// The angle that the body should lie at. Ask only if a foot finds ground.
  [[nodiscard]] double incline_rad(const FootingTuning& tuning) const;

  /// Allows for the body's turning about its middle.
  void turn(double by_rad);

  [[nodiscard]] Foothold foothold(std::span<const BodyId> slippery) const;

 private:
  struct Foot {
    double side_m = 0;
    double gap_m = std::numeric_limits<double>::infinity();
    double slope_rad = 0;
    BodyId ground;
  };

  [[nodiscard]] const Foot& nearest() const;
  [[nodiscard]] std::optional<double> peak_gap_m() const;

  double angle_rad_;
  double stance_m_;  ///< From the middle foot to the others.
  double to_sole_m_;
  std::array<Foot, 3> feet_;
};

}  // namespace feelbench::character
