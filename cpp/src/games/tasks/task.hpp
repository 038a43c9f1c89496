#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "feelbench/registry.hpp"
#include "games/tasks/rival.hpp"
#include "games/tasks/senses.hpp"

// The tasks are frozen: docs/reference/benchmark.md says what a change to one calls for.

namespace feelbench::tasks {

/// In a fight, a draw or a narrow loss must pay little beside a win.
inline constexpr double kFightWeight = 0.25;

struct TaskInfo {
  std::string name;
  std::string help;
  std::shared_ptr<const ScenarioType> game;
  double limit_s = 0;
  std::string progress;  ///< What that measures.
  double progress_weight = 1;
  std::string goal;                        ///< What wins.
  std::vector<Action> actions;             ///< If they are not the game's.
  std::vector<Observation> more_readings;  ///< They follow the game's observations.
  std::vector<Sense> senses;
  std::vector<Setting> defaults;  ///< For the parameters that every scenario has.
};

/// What all the episodes of a task share.
struct TaskRules {
  explicit TaskRules(TaskInfo given);

  TaskInfo info;
  Senses senses;
};

enum class TaskOutcome : std::uint8_t { won, lost, unfinished };

struct Standing {
  double progress = 0;
  TaskOutcome outcome = TaskOutcome::unfinished;
};

struct TaskMetrics {
  double progress = 0;
  TaskOutcome outcome = TaskOutcome::unfinished;
  double spare = 0;
  int frames = 0;

  static void declare(MetricSchema<TaskMetrics>& schema);
};

/// All that a task's episode is made from.
struct TaskStart {
  std::shared_ptr<const TaskRules> rules;
  World* world = nullptr;
  std::uint64_t seed = 0;
};

/// A game with fixed settings, played from its first seat for one kind of reward.
class Task : public Scenario {
 public:
  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t seat) const final;
  void before_frame(const FrameStart& frame) final;
  [[nodiscard]] double max_step_s(const Step& remaining) const final;
  void before_step(const Step& step) final;
  void after_step(const Step& step) final;
  void after_frame(const Frame& frame) final;
  [[nodiscard]] bool finished() const final;
  void observe(std::size_t seat, std::span<double> observations) const final;
  void score(std::size_t seat, std::span<double> totals) const final;
  void draw(const World& world, Canvas& canvas) const final;
  void trace(std::vector<Tracer>& tracers) const final;

  [[nodiscard]] const TaskMetrics& measure() const { return metrics_; }

 protected:
  /// The settings are those of the game's own parameters that differ from their defaults. A
  /// game with a second seat needs a `rival`.
  Task(const TaskStart& start, const std::vector<Setting>& settings,
       std::unique_ptr<Bot> rival = nullptr);

  [[nodiscard]] Scenario& game() const { return *game_; }
  /// When the last frame ended.
  [[nodiscard]] double now_s() const { return now_s_; }

  /// For a game that scores the distance run, a finish and a fall.
  [[nodiscard]] Standing standing_on_a_course(double length_m) const;

 private:
  /// Asked after every frame, until it is decided.
  virtual Standing judge() = 0;

  /// It gets all the readings. Without one, the game's bot plays on the game's.
  [[nodiscard]] virtual std::unique_ptr<Bot> own_bot() const { return nullptr; }

  /// Fills in the task's own readings, after the game's.
  virtual void read_more(std::span<double> /*of_game*/, std::span<double> /*more*/) const {}

  /// The game's input, for the task's.
  [[nodiscard]] virtual SeatInput controls(const SeatInput& input) const { return input; }

  /// Before each step, for controls that the game does not read from that.
  virtual void work_controls(const Step& /*step*/) {}

  [[nodiscard]] Step in_the_game(const Step& step) const;
  [[nodiscard]] std::size_t game_readings() const;
  [[nodiscard]] double time_left() const;

  std::shared_ptr<const TaskRules> rules_;
  std::unique_ptr<Scenario> game_;
  std::optional<Rival> rival_;
  std::vector<double> held_;
  mutable std::vector<SeatInput> inputs_;
  mutable std::vector<double> readings_;
  double now_s_ = 0;
  TaskMetrics metrics_;
};

ScenarioType task_type(TaskInfo info, std::unique_ptr<Task> (*make)(const TaskStart&));

template <class Kind>
ScenarioType task_type(TaskInfo info) {
  return task_type(std::move(info), [](const TaskStart& start) -> std::unique_ptr<Task> {
    return std::make_unique<Kind>(start);
  });
}

}  // namespace feelbench::tasks
