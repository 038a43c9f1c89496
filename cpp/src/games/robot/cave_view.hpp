#pragma once

#include <array>
#include <span>
#include <vector>

#include "feelbench/seat.hpp"
#include "games/robot/hook.hpp"

namespace feelbench::robot {

/// What the player sees of a cave, apart from its rays. Places are from the player's middle.
struct CaveView {
  /// A rock that is not loose, is 2 m wide or more, and reaches below the player's middle.
  struct Ledge {
    double from_m = 0;
    double to_m = 0;
    double top_m = 0;
  };

  /// Where to aim at any other rock.
  struct Hold {
    Vec2 at_m;
    Vec2 velocity_m_s;
  };

  static constexpr std::size_t kObservations = 29;

  Vec2 position_m;
  Vec2 velocity_m_s;
  double grounded = 0;
  double flying = 0;
  double held = 0;
  Vec2 pivot_m;
  double rope_m = 0;
  double tension_n = 0;
  std::array<Ledge, 2> ledges;
  std::array<Hold, 3> holds;

  static std::vector<Observation> observations();
  static CaveView of(const BodyState& player, bool is_grounded, const Hook& hook,
                     const Rocks& rocks);

  void write(std::span<double> values) const;
  static CaveView read(std::span<const double> values);
};

}  // namespace feelbench::robot
