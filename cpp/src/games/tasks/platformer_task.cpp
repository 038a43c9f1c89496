#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "games/character/character.hpp"
#include "games/character/ray_fan.hpp"
#include "games/platformer/ray_bot.hpp"
#include "games/platformer/seeded_track.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tasks/task.hpp"

namespace feelbench::tasks {
namespace {

class PlatformerTask final : public Task {
 public:
  explicit PlatformerTask(const TaskStart& start)
      : Task(start, {{"obstacles", kPlan.obstacles},
                     {"difficulty", kPlan.difficulty},
                     {"slab_m", kPlan.slab_m}}),
        track_(platformer::seeded_track(kPlan, start.seed)) {}

 private:
  static constexpr platformer::TrackPlan kPlan{.obstacles = 10, .difficulty = 1, .slab_m = 0.5};

  Standing judge() override { return standing_on_a_course(track_.finish_x_m.value_or(0)); }

  /// From the ground, the rays show a gap only a stride before its edge.
  void read_more(std::span<double> of_game, std::span<double> more) const override {
    constexpr double kHalfWidthM = character::Character::kSizeM / 2;
    const Vec2 feet_m{of_game[0], of_game[1]};
    const auto own = std::find_if(
        track_.ground_m.begin(), track_.ground_m.end() - 2,
        [&](const auto& stretch) { return stretch.second.x > feet_m.x - kHalfWidthM; });
    auto next = more.begin();
    for (const Vec2 end_m : {own[0].first, own[0].second, own[1].first, own[1].second}) {
      next = std::ranges::copy(std::array{end_m.x - feet_m.x, end_m.y - feet_m.y}, next).out;
    }
  }

  platformer::Track track_;
};

}  // namespace

ScenarioType platformer_task(const Registry& games) {
  std::vector<Sense> senses = {{"vx_m_s", 16}, {"vy_m_s", 30}, {"grounded"},
                               {"rolled"},     {"wall"},       {"tilt_rad", 1}};
  for (std::size_t ray = 0; ray < platformer::kCourseRays; ++ray) {
    // On Box2D, the one that points straight down slips between two slabs.
    if (ray != platformer::kCourseRays * 3 / 4) {
      senses.push_back({fmt::format("ray_{}_m", ray), character::RayFan::kReachM});
    }
  }
  std::vector<Observation> more;
  for (const auto& [end, help] :
       {std::pair{"ground_start", "the start of the first straight ground that is not all behind"},
        {"ground_end", "its end"},
        {"next_start", "the start of the stretch after it"},
        {"next_end", "its end"}}) {
    more.push_back({fmt::format("{}_x_m", end), "m", fmt::format("From its feet to {}", help)});
    senses.push_back({more.back().name, 16});
    more.push_back({fmt::format("{}_y_m", end), "m", "The same, upwards"});
    senses.push_back({more.back().name, 8});
  }
  return task_type<PlatformerTask>({.name = "platformer_task",
                                    .help = "Get through a level that is new for each seed",
                                    .game = games.find("seeded_course"),
                                    .limit_s = 30,
                                    .progress = "The share of the level that it has covered",
                                    .goal = "reaching the finish",
                                    .more_readings = std::move(more),
                                    .senses = std::move(senses)});
}

}  // namespace feelbench::tasks
