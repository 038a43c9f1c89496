#include "games/robot/cave_judge.hpp"

#include <algorithm>

#include "games/robot/rope_judge.hpp"

namespace feelbench::robot {

void CaveMetrics::declare(MetricSchema<CaveMetrics>& schema) {
  using Self = CaveMetrics;
  schema.add("time_s", &Self::time_s, {.unit = "s", .help = "To cross the cave"});
  schema.add("outcome", &Self::outcome,
             {.choices = {"completed", "fell", "unfinished"}, .help = "How the run ended"});
  schema.add("distance_m", &Self::distance_m,
             {.unit = "m", .help = "The furthest that it got to the right"});
  schema.add("firings", &Self::firings, {.help = "Times that the hook was fired"});
  schema.add("holds", &Self::holds, {.help = "Those in which it took hold"});
  schema.add("moving_holds", &Self::moving_holds, {.help = "Those on a platform or a conveyor"});
  schema.add("loose_holds", &Self::loose_holds, {.help = "Those on a loose body"});
  schema.add("pinches", &Self::pinches,
             {.help = "Times that two bodies closed on the rope, which shakes the hook loose"});
  schema.add("tears", &Self::tears, {.help = "Times that the tension tore it out"});
  schema.add("hanging_s", &Self::hanging_s, {.unit = "s", .help = "Time with the rope taut"});
  schema.add("fastest_m_s", &Self::fastest_m_s, {.unit = "m/s", .help = "The player's top speed"});
  schema.add("peak_tension_n", &Self::peak_tension_n, {.unit = "N", .help = "In any one step"});
  schema.add("most_bends", &Self::most_bends, {.help = "In the rope at any one time"});
  schema.add("penetration_m", &Self::penetration_m,
             {.unit = "m", .help = "The deepest that the rope ran inside a solid"});
  schema.add("missed_wraps", &Self::missed_wraps,
             {.help = "Times that it passed through the middle of a solid"});
  schema.add("release_gain_j", &Self::release_gain_j,
             {.unit = "J",
              .help = "The most energy gained on letting go in mid-swing, against free flight"});
}

void CaveJudge::note_firing() {
  ++metrics_.firings;
  was_held_ = false;
  points_m_.clear();
}

void CaveJudge::after_step(const Hook& hook, double dt_s) {
  const RopePath* path = hook.path();
  if (path == nullptr) {
    return;
  }
  if (const std::optional<std::size_t> held = hook.held();
      held && !std::exchange(was_held_, true)) {
    const Motion motion = rocks_.rock(*held).motion();
    const bool is_carried = rocks_.belt_m_s(*held, path->point_m(0)) != Vec2{};
    ++metrics_.holds;
    metrics_.moving_holds += motion == Motion::kinematic || is_carried ? 1 : 0;
    metrics_.loose_holds += motion == Motion::dynamic ? 1 : 0;
  }
  metrics_.hanging_s += hook.tension_n() > 0 ? dt_s : 0;
  metrics_.peak_tension_n = std::max(metrics_.peak_tension_n, hook.tension_n());
  metrics_.most_bends = std::max(metrics_.most_bends, static_cast<int>(path->bends()));
  watch_rope(path->points_m());
}

void CaveJudge::watch_rope(std::vector<Vec2> points_m) {
  constexpr Vec2 kStepsReachM{1, 1};
  Bounds near = Bounds::of(points_m);
  near = {near.low_m - kStepsReachM, near.high_m + kStepsReachM};
  for (std::size_t rock = 0; rock < rocks_.size(); ++rock) {
    const Vec2 heart_m = rocks_.state(rock).position_m;
    const Vec2 heart_before_m = std::exchange(hearts_m_[rock], heart_m);
    if (!near.meets(rocks_.bounds(rock))) {
      continue;
    }
    for (std::size_t i = 1; i < points_m.size(); ++i) {
      if (Bounds::of(std::span(points_m).subspan(i - 1, 2)).meets(rocks_.bounds(rock))) {
        metrics_.penetration_m = std::max(
            metrics_.penetration_m, rocks_.solids()[rock].depth_m(points_m[i - 1], points_m[i]));
      }
    }
    if (!points_m_.empty()) {
      metrics_.missed_wraps += passes_through(points_m_, heart_before_m, points_m, heart_m);
    }
  }
  points_m_ = std::move(points_m);
}

}  // namespace feelbench::robot
