#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "games/blade/pen.hpp"
#include "games/blade/runner_bots.hpp"
#include "games/blade/runner_view.hpp"
#include "games/tasks/scenarios.hpp"
#include "games/tasks/task.hpp"

namespace feelbench::tasks {
namespace {

using blade::RunnerView;

enum RunnerAction : std::uint8_t { kStrafe, kHop, kSlice, kTurn, kAimX, kAimY };
enum RunnerReading : std::uint8_t { kAirS, kEnemyX, kEnemyY, kRunnerReadings };

constexpr double kMostTurnDeg = 90;
constexpr double kViewDeg = 70;
constexpr double kCooldownS = 0.21;  // No whole number of frames, which rounding would decide.
constexpr double kLongestFlightS = 3;
constexpr Vec2 kAimRoomPx{340, 340};

/// Keeps to the middle, slices what is ahead, jumps at the edge and turns gravity at the crest.
/// It is frozen with the task, so it shares no code with the game's pilot, which may change.
class RunnerBot final : public Bot {
 public:
  void act(double at_s, std::span<const double> readings, std::span<double> actions) override {
    constexpr double kFrameMemory = 0.9;
    constexpr double kLevelRad = radians(3);
    constexpr double kSteeringS = 0.1;
    constexpr double kSpareS = 0.3;
    const blade::RunnerTuning runner;
    const RunnerView view = RunnerView::read(readings);
    frame_s_ = std::max(at_s - std::exchange(last_s_, at_s), frame_s_ * kFrameMemory);
    const bool has_moved_on = view.floor.end_m > std::exchange(floor_end_m_, view.floor.end_m);
    const bool leaps = view.on_platform && view.floor.end_m <= view.speed_m_s * frame_s_;
    const bool overran = has_moved_on && !is_leaving_ && view.floor.start_m > 0;
    is_leaving_ = leaps || (is_leaving_ && !has_moved_on);

    const blade::PlatformView& goal = is_leaving_ ? view.next : view.floor;
    const bool is_askew = std::abs(goal.turn_rad) > kLevelRad;
    const double full_strafe_m = runner.strafe_m_s * std::max(frame_s_, kSteeringS);
    actions[kStrafe] = is_askew ? 0 : std::clamp(goal.perch_m.x / full_strafe_m, -1.0, 1.0);
    actions[kHop] = leaps || overran ? 1 : 0;

    const bool turns = is_askew && !view.on_platform && !overran &&
                       view.velocity_m_s.y <= runner.gravity_m_s2 * frame_s_ / 2;
    const bool has_time = view.on_platform && view.floor.end_m > view.speed_m_s * kSpareS;
    actions[kSlice] = turns || (view.sees_enemy && has_time) ? 1 : 0;
    actions[kTurn] = turns ? std::clamp(degrees(goal.turn_rad) / kMostTurnDeg, -1.0, 1.0) : 0;
    actions[kAimX] = readings.last(kRunnerReadings)[kEnemyX];
    actions[kAimY] = readings.last(kRunnerReadings)[kEnemyY];
  }

 private:
  double last_s_ = 0;
  double frame_s_ = 0;  ///< The longest of late.
  double floor_end_m_ = 0;
  bool is_leaving_ = false;
};

/// A stroke is a flick that takes no time, since the game's own pen counts frames. Only ground that
/// it stands on counts, since a runner that keeps turning gravity can fly.
class RunnerTask final : public Task {
 public:
  explicit RunnerTask(const TaskStart& start)
      : Task(start,
             {{"max_turn_deg", kMostTurnDeg}, {"view_deg", kViewDeg}, {"cooldown_s", kCooldownS}}),
        of_game_(start.rules->info.game->seats[0].observations.size()) {}

 private:
  [[nodiscard]] std::unique_ptr<Bot> own_bot() const override {
    return std::make_unique<RunnerBot>();
  }

  void work_controls(const Step& step) override {
    constexpr double kHalfStrokePx = 200;
    const std::span<const double> actions = step.seats[0].actions;
    if (actions[kSlice] == 0) {
      return;
    }
    const Vec2 middle_px{actions[kAimX] * kAimRoomPx.x, actions[kAimY] * kAimRoomPx.y};
    const Vec2 up_px = blade::Roll(radians(kMostTurnDeg) * actions[kTurn]).up() * kHalfStrokePx;
    std::array<double, blade::kFirstPointerAction + blade::Pointer::kActions> held{};
    const std::array<std::span<const double>, 1> seats = {held};
    for (const blade::Pointer pointer :
         {blade::Pointer{middle_px + up_px, true}, {middle_px - up_px, true}, {}}) {
      pointer.write(std::span(held).subspan(blade::kFirstPointerAction));
      game().before_frame({step.start_s, seats});
    }
  }

  Standing judge() override {
    constexpr double kGoalM = 750;
    game().observe(0, of_game_);
    if (RunnerView::read(of_game_).on_platform && !game().finished()) {
      std::array<double, 3> totals{};
      game().score(0, totals);
      stood_m_ = totals[0];
      stood_s_ = now_s();
    }
    if (stood_m_ >= kGoalM) {
      return {1, TaskOutcome::won};
    }
    const bool has_lost = game().finished() || now_s() - stood_s_ > kLongestFlightS;
    return {stood_m_ / kGoalM, has_lost ? TaskOutcome::lost : TaskOutcome::unfinished};
  }

  void read_more(std::span<double> of_game, std::span<double> more) const override {
    const RunnerView view = RunnerView::read(of_game);
    const std::optional<Disc> enemy =
        view.sees_enemy ? camera_.disc_of({view.enemy_m - RunnerView::kEyeM}) : std::nullopt;
    more[kAirS] = now_s() - stood_s_;
    more[kEnemyX] = enemy.value_or(Disc{}).centre_px.x / kAimRoomPx.x;
    more[kEnemyY] = enemy.value_or(Disc{}).centre_px.y / kAimRoomPx.y;
  }

  Camera camera_ = Camera::with_view(radians(kViewDeg), Camera().near_m);
  std::vector<double> of_game_;
  double stood_m_ = 0;
  double stood_s_ = 0;
};

}  // namespace

ScenarioType runner_task(const Registry& games) {
  const auto game = games.find("gravity_runner");
  const std::vector<Action>& own = game->seats[0].actions;
  std::vector<Sense> senses = {{"x_m", 8},     {"y_m", 8},        {"vx_m_s", 20},
                               {"vy_m_s", 20}, {"speed_m_s", 40}, {"on_platform"}};
  for (const std::string which : {"floor_", "next_"}) {
    const double sight_m = which == "floor_" ? 160 : 320;
    senses.insert(senses.end(), {{which + "x_m", 10},
                                 {which + "y_m", 10},
                                 {which + "turn_rad", kTurnRad / 2},
                                 {which + "start_m", sight_m},
                                 {which + "end_m", sight_m}});
  }
  senses.insert(senses.end(), {{"sees_enemy"},
                               {"enemy_x_m", 8},
                               {"enemy_y_m", 8},
                               {"enemy_ahead_m", 60},
                               {"enemy_aim_x"},
                               {"enemy_aim_y"},
                               {"cooling_s", kCooldownS},
                               {"air_s", kLongestFlightS}});
  return task_type<RunnerTask>(
      {.name = "runner_task",
       .help = "Run a tunnel that is new for each seed, turning gravity to land",
       .game = game,
       .limit_s = 30,
       .progress = "The furthest that it has stood, as a share of 750 m",
       .goal = "standing that far along",
       .actions = {own[blade::kStrafeAction],
                   own[blade::kHopAction],
                   {"slice", ActionKind::button, "Makes a stroke whenever it can"},
                   {"turn", ActionKind::axis, "How that turns gravity, up to 90 deg anticlockwise"},
                   {"aim_x", ActionKind::axis, "Where its middle is on the screen, to the right"},
                   {"aim_y", ActionKind::axis, "The same, upwards"}},
       .more_readings = {{"air_s", "s", "Since it last stood; at 3 s it has lost"},
                         {"enemy_aim_x", "", "The aim that is on that enemy, or 0"},
                         {"enemy_aim_y", "", "The same, upwards"}},
       .senses = std::move(senses)});
}

}  // namespace feelbench::tasks
