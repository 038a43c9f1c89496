#include "games/tasks/task.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/names.hpp"
#include "feelbench/assets.hpp"
#include "feelbench/world.hpp"
#include "scenario/conditions.hpp"

namespace feelbench::tasks {
namespace {

std::vector<Observation> readings_of(const TaskInfo& info) {
  std::vector<Observation> all = info.game->seats[0].observations;
  all.insert(all.end(), info.more_readings.begin(), info.more_readings.end());
  return all;
}

Seat seat_of(const TaskRules& rules) {
  const TaskInfo& info = rules.info;
  Seat seat{"player",
            info.actions,
            rules.senses.observations(),
            {{"progress", info.progress_weight, info.progress},
             {"won", 1, "1 for " + info.goal},
             {"spare", 1, "On a win, the share of the time that is left"}}};
  for (const Action& action : info.actions) {
    if (action.kind == ActionKind::button) {
      seat.observations.push_back(
          {action.name + "_held", "", "1 if it was down in the last frame"});
    }
  }
  seat.observations.push_back({"time_left", "", "The share of the time that is left"});
  return seat;
}

std::unique_ptr<Scenario> make_game(const TaskStart& start, const std::vector<Setting>& settings) {
  const ScenarioType& game = *start.rules->info.game;
  const std::span<const Parameter> own = own_part(game, std::span(game.parameters));
  std::vector<Value> values(own.size());
  std::ranges::transform(own, values.begin(), &Parameter::default_value);
  for (const auto& [name, value] : settings) {
    const std::size_t parameter = find_parameter(name, own);
    values[parameter] = own[parameter].accept(value);
  }
  Assets none;
  return game.prepare(values, none, {})(*start.world, start.seed);
}

}  // namespace

TaskRules::TaskRules(TaskInfo given)
    : info(std::move(given)), senses(readings_of(info), info.senses) {
  if (info.actions.empty()) {
    info.actions = info.game->seats[0].actions;
  }
}

void TaskMetrics::declare(MetricSchema<TaskMetrics>& schema) {
  schema.add("progress", &TaskMetrics::progress, {.help = "As in the reward"});
  schema.add("outcome", &TaskMetrics::outcome,
             {.choices = {"won", "lost", "unfinished"}, .help = "How the episode ended"});
  schema.add("spare", &TaskMetrics::spare, {.help = "As in the reward"});
  schema.add("frames", &TaskMetrics::frames,
             {.help = "Those displayed, which a training's budget counts"});
}

Task::Task(const TaskStart& start, const std::vector<Setting>& settings, std::unique_ptr<Bot> rival)
    : rules_(start.rules),
      game_(make_game(start, settings)),
      held_(rules_->info.actions.size()),
      inputs_(rules_->info.game->seats.size()),
      readings_(rules_->senses.readings()) {
  if (rival) {
    rival_.emplace(rules_->info.game->seats[Rival::kSeat], std::move(rival));
  }
}

std::unique_ptr<Bot> Task::default_bot(std::size_t /*seat*/) const {
  std::unique_ptr<Bot> own = own_bot();
  return own ? rules_->senses.given_to(std::move(own), readings_.size())
             : rules_->senses.given_to(game_->default_bot(0), game_readings());
}

void Task::before_frame(const FrameStart& frame) {
  std::ranges::copy(frame.seats[0], held_.begin());
  if (rival_) {
    rival_->decide(*game_, frame.at_s);
  }
}

Step Task::in_the_game(const Step& step) const {
  inputs_[0] = controls(step.seats[0]);
  if (rival_) {
    inputs_[Rival::kSeat] = rival_->input();
  }
  return {step.start_s, step.dt_s, inputs_, step.script_ended};
}

double Task::max_step_s(const Step& remaining) const {
  return game_->max_step_s(in_the_game(remaining));
}

void Task::before_step(const Step& step) {
  work_controls(step);
  game_->before_step(in_the_game(step));
}

void Task::after_step(const Step& step) {
  game_->after_step({step.start_s, step.dt_s, inputs_, step.script_ended});
  if (rival_) {
    rival_->forget_changes();
  }
}

void Task::after_frame(const Frame& frame) {
  game_->after_frame(frame);
  now_s_ = frame.at_s;
  if (!finished()) {
    const auto [progress, outcome] = judge();
    metrics_ = {progress, outcome, outcome == TaskOutcome::won ? time_left() : 0,
                metrics_.frames + 1};
  }
}

bool Task::finished() const { return metrics_.outcome != TaskOutcome::unfinished; }

std::size_t Task::game_readings() const { return rules_->info.game->seats[0].observations.size(); }

double Task::time_left() const { return std::max(0.0, 1 - now_s_ / rules_->info.limit_s); }

void Task::observe(std::size_t /*seat*/, std::span<double> observations) const {
  const std::span<double> of_game = std::span(readings_).first(game_readings());
  game_->observe(0, of_game);
  read_more(of_game, std::span(readings_).subspan(of_game.size()));
  rules_->senses.scale(readings_, observations);
  std::size_t next = rules_->senses.observations().size();
  for (std::size_t action = 0; action < held_.size(); ++action) {
    if (rules_->info.actions[action].kind == ActionKind::button) {
      observations[next++] = held_[action];
    }
  }
  observations[next] = time_left();
}

void Task::score(std::size_t /*seat*/, std::span<double> totals) const {
  totals[0] = metrics_.progress;
  totals[1] = metrics_.outcome == TaskOutcome::won ? 1 : 0;
  totals[2] = metrics_.spare;
}

void Task::draw(const World& world, Canvas& canvas) const { game_->draw(world, canvas); }

void Task::trace(std::vector<Tracer>& tracers) const { game_->trace(tracers); }

Standing Task::standing_on_a_course(double length_m) const {
  std::array<double, 3> totals{};
  game_->score(0, totals);
  const auto [distance_m, completed, fell] = totals;
  if (completed != 0) {
    return {1, TaskOutcome::won};
  }
  return {std::min(1.0, distance_m / length_m),
          fell != 0 ? TaskOutcome::lost : TaskOutcome::unfinished};
}

ScenarioType task_type(TaskInfo info, std::unique_ptr<Task> (*make)(const TaskStart&)) {
  const auto rules = std::make_shared<const TaskRules>(std::move(info));
  const MetricSchema<TaskMetrics> outputs;
  ScenarioType type{{.name = rules->info.name,
                     .family = "task",
                     .help = rules->info.help,
                     .seats = {seat_of(*rules)},
                     .defaults = rules->info.defaults}};
  type.defaults.push_back({"duration_s", rules->info.limit_s});
  type.metrics = outputs.metrics();
  type.prepare = [rules, make](std::span<const Value> /*values*/, Assets& /*assets*/,
                               const Capabilities& /*capabilities*/) -> ScenarioFactory {
    return [rules, make](World& world, std::uint64_t seed) { return make({rules, &world, seed}); };
  };
  type.measure = [outputs](const Scenario& scenario, std::vector<double>& values) {
    outputs.read(static_cast<const Task&>(scenario).measure(), values);
  };
  type.solver_work = rules->info.game->solver_work;
  return type;
}

}  // namespace feelbench::tasks
