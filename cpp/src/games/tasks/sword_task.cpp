#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "games/character/character.hpp"
#include "games/sword/duel_view.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tasks/sword_pool.hpp"
#include "games/tasks/task.hpp"

namespace feelbench::tasks {
namespace {

constexpr int kFullHealth = 18;

/// The seeds take the sides in turn, so that a blind player cannot know which way to face.
/// The walls cannot be used, since one that bounces off them blind is hard to reach.
std::vector<Setting> match_for(std::uint64_t seed) {
  Random random(seed, "task");
  const double side = seed % 2 == 0 ? 1 : -1;
  const double own_m = -side * random.between(4, 7);
  const double rival_m = side * random.between(4, 7);
  const std::string hall = fmt::format(
      R"({{"starts_m": [[{}, 0], [{}, 0]],
          "polygons": {{"corners_m": [[-3.5, 0], [3.5, 0], [1.5, 0.6], [-1.5, 0.6]]}},
          "platforms": [{{"middle_m": [-5, 2.4], "width_m": 3}},
                        {{"middle_m": [5, 2.4], "width_m": 3}}]}})",
      own_m, rival_m);
  return {{"arena", hall},        {"health", kFullHealth}, {"wall_jump", false},
          {"climb_speed_m_s", 0}, {"rounds_to_win", 1},    {"interval_s", 0}};
}

class SwordTask final : public Task {
 public:
  explicit SwordTask(const TaskStart& start)
      : Task(start, match_for(start.seed), make_sword_rival(start.seed)), seed_(start.seed) {}

 private:
  [[nodiscard]] std::unique_ptr<Bot> own_bot() const override { return make_sword_bot(seed_); }

  Standing judge() override {
    std::array<double, 3> totals{};
    game().score(0, totals);
    const auto [dealt, taken, lead] = totals;
    const TaskOutcome end = lead > 0 ? TaskOutcome::won : TaskOutcome::lost;
    return {dealt, game().finished() ? end : TaskOutcome::unfinished};
  }

  void read_more(std::span<double> of_game, std::span<double> more) const override {
    sword::DuelView view = sword::DuelView::read(of_game);
    const Vec2 apart_m = view.rival.position_m - view.own.position_m;
    auto next = std::ranges::copy(std::array{apart_m.x, apart_m.y}, more.begin()).out;
    for (sword::DuellistView* one : {&view.own, &view.rival}) {
      const Vec2 hands_m = one->sword.hilt_m - one->position_m;
      const Vec2 blade = heading(one->sword.angle_rad);
      next = std::ranges::copy(std::array{hands_m.x, hands_m.y, blade.x, blade.y}, next).out;
      one->sword.angle_rad = wrapped(one->sword.angle_rad);
    }
    view.write(of_game);
  }

  std::uint64_t seed_;
};

}  // namespace

ScenarioType sword_task(const Registry& games) {
  std::vector<Observation> more = {{"apart_x_m", "m", "From its middle to the rival's"},
                                   {"apart_y_m", "m", "The same, upwards"}};
  std::vector<Sense> senses = {{"apart_x_m", 8}, {"apart_y_m", 4}};
  for (const std::string whose : {"", "rival_"}) {
    more.insert(more.end(), {{whose + "hands_x_m", "m", "From the body's middle to the hilt"},
                             {whose + "hands_y_m", "m", "The same, upwards"},
                             {whose + "blade_x", "", "The cosine of the blade's angle"},
                             {whose + "blade_y", "", "Its sine"}});
    for (const auto& [name, full] : std::initializer_list<Sense>{{"x_m", 8},
                                                                 {"y_m", 9},
                                                                 {"vx_m_s", 16},
                                                                 {"vy_m_s", 25},
                                                                 {"health", kFullHealth},
                                                                 {"safe_s", 1},
                                                                 {"hilt_x_m", 8},
                                                                 {"hilt_y_m", 9},
                                                                 {"hands_x_m", 1},
                                                                 {"hands_y_m", 1},
                                                                 {"blade_rad", kTurnRad / 2},
                                                                 {"blade_x"},
                                                                 {"blade_y"},
                                                                 {"blade_rad_s", 40},
                                                                 {"weight", 8},
                                                                 {"stun_s", 0.5},
                                                                 {"grounded"}}) {
      senses.push_back({whose + name, full});
    }
  }
  senses.insert(senses.end(), {{"left_m", 8}, {"right_m", 8}, {"perch_x_m", 8}, {"perch_y_m", 4}});
  const auto game = games.find("sword_match");
  std::vector<Action> actions = game->seats[0].actions;
  actions[character::Character::kMoveY].help = "Up (1) or down (-1) aims a leap from the air";
  return task_type<SwordTask>(
      {.name = "sword_task",
       .help = "Win a round of the sword match against one of a pool of bots",
       .game = game,
       .limit_s = 30,
       .progress = "The share of its health that the rival has lost",
       .progress_weight = kFightWeight,
       .goal = "felling the rival and standing",
       .actions = std::move(actions),
       .more_readings = std::move(more),
       .senses = std::move(senses)});
}

}  // namespace feelbench::tasks
