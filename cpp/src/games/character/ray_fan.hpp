#pragma once

#include <span>
#include <vector>

#include "feelbench/seat.hpp"
#include "feelbench/world.hpp"

namespace feelbench {
struct Canvas;
}

namespace feelbench::character {

/// Range finders, evenly spaced all round a character, anticlockwise from the right.
class RayFan {
 public:
  static constexpr double kReachM = 10;

  explicit RayFan(std::size_t rays);

  /// Adds one observation for each.
  void declare(std::vector<Observation>& observations) const;
  void observe(const World& world, Vec2 from_m, std::span<double> distances_m) const;
  void draw(const World& world, Vec2 from_m, Canvas& canvas) const;

  [[nodiscard]] std::size_t size() const { return ways_.size(); }
  [[nodiscard]] Vec2 way(std::size_t ray) const { return ways_[ray]; }

 private:
  std::vector<Vec2> ways_;
};

}  // namespace feelbench::character
