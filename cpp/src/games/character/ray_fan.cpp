#include "games/character/ray_fan.hpp"

#include <fmt/core.h>

#include "core/angle.hpp"
#include "feelbench/canvas.hpp"
#include "games/character/character.hpp"

namespace feelbench::character {

RayFan::RayFan(std::size_t rays) {
  for (std::size_t ray = 0; ray < rays; ++ray) {
    ways_.push_back(heading(kTurnRad * static_cast<double>(ray) / static_cast<double>(rays)));
  }
}

void RayFan::declare(std::vector<Observation>& observations) const {
  for (std::size_t ray = 0; ray < ways_.size(); ++ray) {
    const double angle_deg = 360 * static_cast<double>(ray) / static_cast<double>(ways_.size());
    observations.push_back({fmt::format("ray_{}_m", ray), "m",
                            fmt::format("From its middle to a solid, {} deg anticlockwise from the "
                                        "right; at most {}",
                                        angle_deg, kReachM)});
  }
}

void RayFan::observe(const World& world, Vec2 from_m, std::span<double> distances_m) const {
  for (std::size_t ray = 0; ray < ways_.size(); ++ray) {
    const auto hit =
        world.cast_ray(from_m, from_m + ways_[ray] * kReachM, kAllLayers ^ Character::kLayer);
    distances_m[ray] = hit ? hit->fraction * kReachM : kReachM;
  }
}

void RayFan::draw(const World& world, Vec2 from_m, Canvas& canvas) const {
  constexpr Colour kBeam = 0xe8c98a;
  constexpr Colour kSpot = 0xb97a00;
  std::vector<double> distances_m(ways_.size());
  observe(world, from_m, distances_m);
  for (std::size_t ray = 0; ray < ways_.size(); ++ray) {
    const Vec2 end_m = from_m + ways_[ray] * distances_m[ray];
    if (distances_m[ray] < kReachM) {
      canvas.marks.emplace_back(Canvas::Line{{from_m, end_m}, kBeam, 1});
      canvas.marks.emplace_back(Canvas::Dot{end_m, 0.06, kSpot});
    }
  }
}

}  // namespace feelbench::character
