#pragma once

#include <cstdint>
#include <vector>

#include "feelbench/schema.hpp"
#include "feelbench/world.hpp"

namespace feelbench::robot {

/// The corners of rough ground, from left to right. Before the first, it is level at 0.
std::vector<Vec2> rough_ground_m(double rough_deg, std::uint64_t seed);

/// The ground that a walker meets, and the pushes that it gets.
struct Walkway {
  static constexpr double kEndM = 400;

  double friction = 1;
  double slope_deg = 0;
  double stair_m = 0;
  double push_n = 0;
  double push_growth_n = 0;
  double push_s = 0.1;
  double push_every_s = 5;
  double rough_deg = 0;
  bool push_either_way = false;

  static void declare(Schema<Walkway>& schema);

  /// Level for a few strides, and then rough ground, or the slope with any stairs on it.
  [[nodiscard]] std::vector<BodyId> build(World& world, std::uint64_t seed) const;

  /// Counted from 0.
  [[nodiscard]] double force_n(int push) const { return push_n + push * push_growth_n; }
};

}  // namespace feelbench::robot
