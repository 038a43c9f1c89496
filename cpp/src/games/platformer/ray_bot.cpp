#include "games/platformer/ray_bot.hpp"

#include <cmath>

#include "games/character/ray_fan.hpp"
#include "games/platformer/route_player.hpp"

namespace feelbench::platformer {
namespace {

class RayBot final : public Bot {
 public:
  RayBot(double late_s, Random random) : late_s_(late_s), random_(random) {}

  void act(double at_s, std::span<const double> seen, std::span<double> actions) override {
    constexpr double kDropM = 1.3;
    constexpr double kNearM = 1.8;
    constexpr double kUprightM = 0.15;
    constexpr double kPressS = 0.45;
    const std::span<const double> rays_m = seen.last(kCourseRays);
    const double ahead_m = rays_m[kAhead];
    const double above_ahead_m = rays_m[kAhead + 1] * fan_.way(kAhead + 1).x;
    const bool is_at_edge = rays_m[kBelow + 1] > kDropM;
    const bool is_at_wall = ahead_m < kNearM && std::abs(above_ahead_m - ahead_m) < kUprightM;
    const bool is_at_tunnel = above_ahead_m < kNearM && ahead_m > above_ahead_m + 1;
    const bool was_down = actions[character::Character::kJump] != 0;
    if (seen[CharacterView::kGrounded] != 0 && !was_down && at_s >= release_s_ &&
        (is_at_edge || is_at_wall)) {
      press_s_ = at_s + random_.between(0, late_s_);
      release_s_ = press_s_ + kPressS;
    }
    const double climbs = ahead_m < kNearM || seen[CharacterView::kGrounded] == 0 ? 1 : 0;
    actions[character::Character::kMove] = 1;
    actions[character::Character::kMoveY] = is_at_tunnel ? -1 : climbs;
    actions[character::Character::kJump] = at_s >= press_s_ && at_s < release_s_ ? 1 : 0;
  }

 private:
  static constexpr std::size_t kAhead = 0;
  static constexpr std::size_t kBelow = kCourseRays * 3 / 4;

  character::RayFan fan_{kCourseRays};
  double late_s_;
  Random random_;
  double press_s_ = 0;
  double release_s_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_ray_bot(double late_s, Random random) {
  return std::make_unique<RayBot>(late_s, random);
}

}  // namespace feelbench::platformer
