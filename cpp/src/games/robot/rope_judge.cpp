#include "games/robot/rope_judge.hpp"

#include <algorithm>
#include <cstdlib>

namespace feelbench::robot {
namespace {

/// How often a line passes above a point from right to left, less the other way.
int passes_over(std::span<const Vec2> points_m, Vec2 heart_m) {
  int passes = 0;
  for (std::size_t i = 1; i < points_m.size(); ++i) {
    const Vec2 from_m = points_m[i - 1] - heart_m;
    const Vec2 to_m = points_m[i] - heart_m;
    const int way = static_cast<int>(from_m.x > 0) - static_cast<int>(to_m.x > 0);
    passes += way * cross(from_m, to_m) > 0 ? way : 0;
  }
  return passes;
}

}  // namespace

/// The rope as it was, the rope as it is and the ends' moves make a loop. If that goes round a
/// point, the rope has passed through it.
int passes_through(std::span<const Vec2> before_m, Vec2 heart_before_m, std::span<const Vec2> now_m,
                   Vec2 heart_m) {
  const Vec2 moved_m = heart_m - heart_before_m;
  const std::array hook_m = {before_m.front() + moved_m, now_m.front()};
  const std::array player_m = {before_m.back() + moved_m, now_m.back()};
  return std::abs(passes_over(before_m, heart_before_m) + passes_over(player_m, heart_m) -
                  passes_over(now_m, heart_m) - passes_over(hook_m, heart_m));
}

void RopeMetrics::declare(MetricSchema<RopeMetrics>& schema) {
  using Self = RopeMetrics;
  schema.add("stretch", &Self::stretch, {.help = "The most, as a share of its rest length"});
  schema.add(
      "bounce_m", &Self::bounce_m,
      {.unit = "m", .help = "The range of its true length, slack included, apart from reeling"});
  schema.add("penetration_m", &Self::penetration_m,
             {.unit = "m", .help = "The deepest that it ran inside a solid"});
  schema.add("missed_wraps", &Self::missed_wraps,
             {.help = "Times that it passed through the middle of a solid"});
  schema.add("energy_drift", &Self::energy_drift,
             {.help = "Energy gained, over the most of the ends' motion; none if driven or still"});
  schema.add("period_s", &Self::period_s,
             {.unit = "s", .help = "The mean time for the player to swing there and back"});
  schema.add("bends", &Self::bends, {.help = "whole: at the end"});
  schema.add("most_bends", &Self::most_bends, {.help = "whole: at any one time"});
  schema.add("most_events", &Self::most_events, {.help = "whole: wraps and unwraps in one step"});
}

RopeJudge::RopeJudge(const RopeLayout& layout, const Rope& rope)
    : layout_(layout),
      points_m_(rope.points_m()),
      start_m_(length_along(points_m_) - rope.rest_m()) {}

void RopeJudge::after_step(const Rope& rope, Vec2 player_m_s, double end_s, double dt_s) {
  std::vector<Vec2> points_m = rope.points_m();
  metrics_.stretch = std::max(metrics_.stretch, rope.length_m() / rope.rest_m() - 1);
  const double beyond_m = length_along(points_m) - rope.rest_m() - start_m_;
  least_m_ = std::min(least_m_, beyond_m);
  most_m_ = std::max(most_m_, beyond_m);
  metrics_.bounce_m = most_m_ - least_m_;
  for (std::size_t i = 1; i < points_m.size(); ++i) {
    const bool is_as_before =
        i < points_m_.size() && points_m[i - 1] == points_m_[i - 1] && points_m[i] == points_m_[i];
    for (const Solid& solid : is_as_before ? std::span<const Solid>() : layout_.solids) {
      metrics_.penetration_m =
          std::max(metrics_.penetration_m, solid.depth_m(points_m[i - 1], points_m[i]));
    }
  }
  for (const Vec2 heart_m : layout_.hearts_m) {
    metrics_.missed_wraps += passes_through(points_m_, heart_m, points_m, heart_m);
  }
  points_m_ = std::move(points_m);
  time_swings(player_m_s.x, end_s - dt_s / 2);
}

void RopeJudge::time_swings(double speed_m_s, double at_s) {
  if (speed_m_s_ > 0 && speed_m_s <= 0) {
    const double turn_s =
        speed_at_s_ + (at_s - speed_at_s_) * speed_m_s_ / (speed_m_s_ - speed_m_s);
    if (turns_ == 0) {
      first_turn_s_ = turn_s;
    } else {
      metrics_.period_s = (turn_s - first_turn_s_) / turns_;
    }
    ++turns_;
  }
  speed_m_s_ = speed_m_s;
  speed_at_s_ = at_s;
}

}  // namespace feelbench::robot
