#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "games/robot/walker.hpp"
#include "games/robot/walkway.hpp"
#include "games/tasks/biped_bot.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tasks/task.hpp"

namespace feelbench::tasks {
namespace {

using robot::Walker;

constexpr double kRoughDeg = 15;

class BipedTask final : public Task {
 public:
  explicit BipedTask(const TaskStart& start)
      : Task(start, {{"control", "joints"},
                     {"max_torque_n_m", 300},
                     {"rough_deg", kRoughDeg},
                     {"push_n", 450},
                     {"push_either_way", true},
                     {"push_every_s", 2}}),
        ground_m_(robot::rough_ground_m(kRoughDeg, start.seed)) {}

 private:
  [[nodiscard]] std::unique_ptr<Bot> own_bot() const override { return make_biped_bot(); }

  [[nodiscard]] SeatInput controls(const SeatInput& input) const override {
    for (std::size_t joint = 0; joint < input.actions.size(); ++joint) {
      const AngleLimits range = kTargetRanges.at(joint % 3);
      const AngleLimits limits = Walker::kLimits.at(joint % 3);
      const double to_rad =
          std::lerp(range.lower_rad, range.upper_rad, (input.actions[joint] + 1) / 2);
      of_game_.at(joint + 1) = to_rad / (to_rad > 0 ? limits.upper_rad : -limits.lower_rad);
    }
    return {of_game_, {}};
  }

  Standing judge() override {
    constexpr double kGoalM = 25;
    std::array<double, 3> totals{};
    game().score(0, totals);
    if (game().finished()) {
      return {furthest_m_ / kGoalM, TaskOutcome::lost};
    }
    furthest_m_ = std::clamp(totals[0], furthest_m_, kGoalM);
    return {furthest_m_ / kGoalM,
            furthest_m_ == kGoalM ? TaskOutcome::won : TaskOutcome::unfinished};
  }

  /// Not by rays, which on Box2D slip between the slabs.
  void read_more(std::span<double> of_game, std::span<double> more) const override {
    std::ranges::transform(kGroundAheadM, more.begin(), [&](double ahead_m) {
      const double x_m = std::clamp(of_game[0] + ahead_m, ground_m_.front().x, ground_m_.back().x);
      const auto after =
          std::ranges::lower_bound(ground_m_.begin() + 1, ground_m_.end(), x_m, {}, &Vec2::x);
      const Vec2 before_m = after[-1];
      return std::lerp(before_m.y, after->y, (x_m - before_m.x) / (after->x - before_m.x)) -
             of_game[1];
    });
  }

  std::vector<Vec2> ground_m_;
  mutable std::array<double, 7> of_game_{};
  double furthest_m_ = 0;
};

}  // namespace

ScenarioType biped_task(const Registry& games) {
  std::vector<Action> actions;
  std::vector<Observation> more;
  std::vector<Sense> senses = {{"tilt_rad", 1.5}, {"vx_m_s", 5}, {"vy_m_s", 5}, {"spin_rad_s", 10}};
  constexpr std::array kParts = {"hip", "knee", "ankle"};
  for (const std::string leg : {"left_", "right_"}) {
    for (std::size_t part = 0; part < kParts.size(); ++part) {
      const std::string joint = leg + kParts.at(part);
      const auto [lower_rad, upper_rad] = kTargetRanges.at(part);
      actions.push_back({joint + "_target", ActionKind::axis,
                         fmt::format("From {} rad to {}", lower_rad, upper_rad)});
      senses.insert(senses.end(), {{joint + "_rad", 2}, {joint + "_rad_s", 20}});
    }
    senses.push_back({leg + "foot_down"});
  }
  for (const double ahead_m : kGroundAheadM) {
    more.push_back({fmt::format("ground_{}_m", more.size()), "m",
                    fmt::format("Up from the torso's middle to the ground, {} m ahead", ahead_m)});
    senses.push_back({more.back().name, 1.6});
  }
  return task_type<BipedTask>(
      {.name = "biped_task",
       .help = "Walk on six joints over rough ground, and stay up when pushed",
       .game = games.find("biped"),
       .limit_s = 20,
       .progress = "The furthest that it has got, as a share of 25 m",
       .goal = "getting that far",
       .actions = std::move(actions),
       .more_readings = std::move(more),
       .senses = std::move(senses),
       .defaults = {{"stepping", "fixed"}, {"physics_hz", 240}}});
}

}  // namespace feelbench::tasks
