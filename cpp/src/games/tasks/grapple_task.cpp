#include <fmt/core.h>

#include <utility>

#include "games/character/ray_fan.hpp"
#include "games/robot/cave.hpp"
#include "games/robot/cave_bot.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tasks/task.hpp"

namespace feelbench::tasks {
namespace {

/// Keeps the trigger down after a shot. The cave's bot lets go as soon as it sees no hook, which
/// with any latency is before the shot has come.
class SteadyTrigger final : public Bot {
 public:
  explicit SteadyTrigger(std::unique_ptr<Bot> bot) : bot_(std::move(bot)) {}

  void act(double at_s, std::span<const double> readings, std::span<double> actions) override {
    constexpr double kLeastPressS = 0.15;
    const bool was_down = actions[robot::kFire] != 0;
    bot_->act(at_s, readings, actions);
    if (!was_down && actions[robot::kFire] != 0) {
      until_s_ = at_s + kLeastPressS;
    }
    actions[robot::kFire] = at_s < until_s_ ? 1 : actions[robot::kFire];
  }

 private:
  std::unique_ptr<Bot> bot_;
  double until_s_ = 0;
};

class GrappleTask final : public Task {
 public:
  explicit GrappleTask(const TaskStart& start)
      : Task(start, {{"chasms", kPlan.chasms},
                     {"difficulty", kPlan.difficulty},
                     {"roofed", kPlan.roofed},
                     {"swing_under", false}}),
        length_m_(robot::seeded_cave(kPlan, start.seed).finish_x_m) {}

 private:
  static constexpr robot::CavePlan kPlan{.chasms = 5, .difficulty = 0.8, .roofed = false};

  [[nodiscard]] std::unique_ptr<Bot> own_bot() const override {
    return std::make_unique<SteadyTrigger>(game().default_bot(0));
  }

  Standing judge() override { return standing_on_a_course(length_m_); }

  double length_m_;
};

}  // namespace

ScenarioType grapple_task(const Registry& games) {
  const auto game = games.find("grapple");
  std::vector<Sense> senses;
  for (const auto& [name, unit, help] : game->seats[0].observations) {
    const bool is_of_ledge = name.ends_with("from_m") || name.ends_with("to_m");
    const double length_m = name.starts_with("ray") ? character::RayFan::kReachM : 12;
    if (unit == "m" && name != "x_m") {
      senses.push_back({name, is_of_ledge ? 40 : length_m});
    } else if (unit == "m/s") {
      senses.push_back({name, name.starts_with("hold") ? 10.0 : 40.0});
    } else if (unit != "m") {
      senses.push_back({name, unit == "N" ? 10'000.0 : 1.0});
    }
  }
  return task_type<GrappleTask>(
      {.name = "grapple_task",
       .help = "Swing across the chasms of a cave that is new for each seed",
       .game = game,
       .limit_s = 30,
       .progress = "The share of the cave that it has covered",
       .goal = "reaching the finish",
       .senses = std::move(senses)});
}

}  // namespace feelbench::tasks
