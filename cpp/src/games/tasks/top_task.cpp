#include <algorithm>
#include <array>

#include "feelbench/random.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tasks/task.hpp"
#include "games/tasks/top_bot.hpp"
#include "games/tops/battle_bots.hpp"

namespace feelbench::tasks {
namespace {

constexpr double kFirstSpinRadS = 300;

// A blind player can outlast the battle's own chaser.
constexpr std::array<TopStyle, 2> kRivalTops = {{{.dodges = true}, {.plans_every_s = 0.25}}};

std::vector<Setting> battle_for(std::uint64_t seed) {
  return {{"tops", 2},
          {"start_ring", Random(seed, "task").between(0.2, 0.5)},
          {"spin_rad_s", kFirstSpinRadS},
          {"clash_cost", 4},
          {"drag_per_s", 0.4},
          {"arena_height_m", 4.5}};
}

class TopTask final : public Task {
 public:
  explicit TopTask(const TaskStart& start)
      : Task(start, battle_for(start.seed),
             make_top_bot(kRivalTops.at(start.seed % kRivalTops.size()))),
        of_top_(start.rules->info.game->seats[0].observations.size()) {}

 private:
  [[nodiscard]] std::unique_ptr<Bot> own_bot() const override {
    return make_top_bot({.plans_every_s = 0, .dodges = true});
  }

  [[nodiscard]] tops::BattleView view_of(std::size_t seat) const {
    game().observe(seat, of_top_);
    return tops::BattleView::read(of_top_);
  }

  Standing judge() override {
    const TaskOutcome standing = game().finished() ? TaskOutcome::won : TaskOutcome::unfinished;
    return {(view_of(0).spin_rad_s - view_of(Rival::kSeat).spin_rad_s) / kFirstSpinRadS,
            game().is_out(0) ? TaskOutcome::lost : standing};
  }

  void read_more(std::span<double> of_game, std::span<double> more) const override {
    const tops::BattleView view = tops::BattleView::read(of_game);
    const tops::BattleView its = view_of(Rival::kSeat);
    const double apart_m = length(view.rival_m);
    const Vec2 way = apart_m > 0 ? view.rival_m / apart_m : Vec2{};
    std::ranges::copy(std::array{its.spin_rad_s, its.own.z_m - view.own.z_m, its.own.vz_m_s,
                                 its.own.grounded ? 1.0 : 0.0, apart_m, way.x, way.y,
                                 dot(view.own.velocity_m_s, way), -dot(view.rival_m_s, way)},
                      more.begin());
  }

  mutable std::vector<double> of_top_;
};

}  // namespace

ScenarioType top_task(const Registry& games) {
  return task_type<TopTask>(
      {.name = "top_task",
       .help = "Outlast one of two rival tops in a bowl",
       .game = games.find("top_battle"),
       .limit_s = 30,
       .progress = "Its spin less the rival's, over the first spin; one that is out has none",
       .progress_weight = kFightWeight,
       .goal = "outlasting the rival",
       .more_readings = {{"rival_spin_rad_s", "rad/s", "Spin that the rival has left"},
                         {"rival_z_m", "m", "How far it is above this top"},
                         {"rival_vz_m_s", "m/s", "Its speed upwards"},
                         {"rival_grounded", "", "1 while it is on the ground"},
                         {"apart_m", "m", "Between their centres"},
                         {"way_x", "", "The direction of the rival, as a vector of length 1"},
                         {"way_y", "", "The same, up the map"},
                         {"closing_m_s", "m/s", "Its speed towards the rival"},
                         {"rival_closing_m_s", "m/s", "The rival's towards it"}},
       .senses = {{"x_m", 8},
                  {"y_m", 8},
                  {"z_m", 6},
                  {"vx_m_s", 12},
                  {"vy_m_s", 12},
                  {"vz_m_s", 10},
                  {"grounded"},
                  {"spin_rad_s", kFirstSpinRadS},
                  {"rival_x_m", 16},
                  {"rival_y_m", 16},
                  {"rival_z_m", 4},
                  {"rival_vx_m_s", 12},
                  {"rival_vy_m_s", 12},
                  {"rival_vz_m_s", 10},
                  {"rival_grounded"},
                  {"rival_spin_rad_s", kFirstSpinRadS},
                  {"apart_m", 16},
                  {"way_x"},
                  {"way_y"},
                  {"closing_m_s", 12},
                  {"rival_closing_m_s", 12}}});
}

}  // namespace feelbench::tasks
