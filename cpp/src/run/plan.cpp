#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "core/names.hpp"
#include "core/watch.hpp"
#include "feelbench/sweep.hpp"
#include "run/episode_setup.hpp"
#include "run/script.hpp"
#include "run/usage.hpp"
#include "scenario/code.hpp"

namespace feelbench {
namespace {

const RealGame::Move& chosen_move(const ScenarioType& type, std::span<const Value> values) {
  return game_of(type)->moves.at(to_text(values[find_parameter("move", type.parameters)]));
}

}  // namespace

void EpisodeSetup::load_frames(Assets& assets) {
  const Timing& timing = conditions.timing;
  if (newer.device != Device::none && !timing.capture.empty()) {
    throw BadInput("frames come from a capture or a device, and not from both");
  }
  if (!timing.capture.empty() && !recorded) {
    playback = load_playback(assets, timing.capture, timing.capture_app, newer.capture);
  } else if (newer.device != Device::none && !recorded) {
    playback = device_playback(assets, newer.device);
  }
}

Plan::Plan(const Registry& registry, Sweep sweep, std::shared_ptr<Assets> assets,
           const std::function<void()>& watch)
    : type_(registry.find(sweep.scenario)),
      sweep_(std::move(sweep)),
      assets_(std::move(assets)),
      given_(type_->parameters.size()) {
  sweep_.scenario = source_of(*type_);
  if (sweep_.returns) {
    add_returns();
  }
  for (const Parameter& parameter : type_->parameters) {
    base_values_.push_back(parameter.default_value);
  }
  for (auto& [name, value] : sweep_.settings) {
    const std::size_t parameter = claim(name);
    value = type_->parameters[parameter].accept(value);
    base_values_[parameter] = value;
  }
  accept_axes();
  accept_seeds();
  if (sweep_.frames && (sweep_.seeds > 1 || sweep_.first_seed != sweep_.frames->seed)) {
    sweep_.frames.reset();
  }

  for (const Preset& preset : type_->presets) {
    auto& overrides = presets_.emplace_back();
    for (const auto& [name, value] : preset.settings) {
      if (const std::size_t parameter = find_parameter(name, type_->parameters);
          !given_[parameter]) {
        overrides.emplace_back(parameter, value);
      }
    }
  }
  if (sweep_.script) {
    script_ =
        std::make_shared<std::vector<InputEvent>>(resolve_script(*sweep_.script, type_->seats));
  }
  seat_players();
  if (watch) {
    watch();
  }
  const Watch checking(watch);
  assets_->without_baking([&] { check_points(); });
}

void Plan::add_returns() {
  std::ignore = find_seat("", type_->seats);
  const auto type = std::make_shared<ScenarioType>(*type_);
  for (const Seat& seat : type->seats) {
    const std::string name = type->seats.size() == 1 ? "return" : seat.name + "_return";
    if (std::ranges::count(type->metrics, name, &Metric::name) > 0 ||
        std::ranges::count(type->parameters, name, &Parameter::name) > 0) {
      throw BadInput(fmt::format("returns need the name {}, which the scenario has taken", name));
    }
    type->metrics.push_back({.name = name, .help = "The sum of the seat's rewards"});
  }
  type_ = type;
}

void Plan::seat_players() {
  const auto seated = std::make_shared<std::vector<Player>>(type_->seats.size());
  players_ = seated;
  for (Player& player : sweep_.players) {
    const std::size_t seat = find_seat(player.seat, type_->seats);
    player.seat = type_->seats[seat].name;
    if (is_taken(seat)) {
      throw BadInput(fmt::format("the seat {} has two players", player.seat));
    }
    (*seated)[seat] = player;
  }
}

bool Plan::is_taken(std::size_t seat) const {
  return players_->at(seat).make ||
         (script_ && std::ranges::count(*script_, seat, &InputEvent::seat) > 0);
}

void Plan::check_points() {
  Usage usage;
  // Preparing a point loads its assets, and throws if it cannot run.
  for (std::int64_t index = 0; index < points_; ++index) {
    Watch::poll();
    usage.add(*point(index).setup);
  }
  if (sweep_.traces_decisions && !usage.has_one_seat()) {
    throw BadInput("a trace of decisions is of one seat, so seat cannot be swept");
  }
  warnings_ = assets_->warnings();
  for (std::size_t i = 0; i < given_.size(); ++i) {
    const std::string& name = type_->parameters[i].name;
    if (given_[i] && find_common(*type_, name)) {
      if (const std::string when = usage.why_idle(*type_, name); !when.empty()) {
        warnings_.push_back(fmt::format("{} has no effect {}", name, when));
      }
    }
  }
}

/// Corrects the letter case of a parameter's name, and marks the parameter as given.
std::size_t Plan::claim(std::string& name) {
  const std::size_t parameter = find_parameter(name, type_->parameters);
  name = type_->parameters[parameter].name;
  given_[parameter] = true;
  return parameter;
}

void Plan::accept_axes() {
  std::set<std::size_t> swept;
  for (Axis& axis : sweep_.axes) {
    std::vector<std::size_t>& parameters = axis_parameters_.emplace_back();
    for (std::string& name : axis.names) {
      parameters.push_back(claim(name));
      if (!swept.insert(parameters.back()).second) {
        throw BadInput(fmt::format("{} is swept twice", name));
      }
    }
    if (axis.names.empty() || axis.values.empty() || axis.values.size() % axis.names.size() != 0) {
      throw BadInput(fmt::format("the sweep of {} needs at least one value, and whole points",
                                 axis.names.empty() ? "no parameter" : axis.names.front()));
    }
    points_ *= static_cast<std::int64_t>(axis.size());
    if (points_ > kMostPoints) {
      throw BadInput(fmt::format("a sweep can have up to {} points; split this one", kMostPoints));
    }
    for (std::size_t i = 0; i < axis.values.size(); ++i) {
      axis.values[i] = type_->parameters[parameters[i % parameters.size()]].accept(axis.values[i]);
    }
  }
}

void Plan::accept_seeds() const {
  if (sweep_.seeds < 1) {
    throw BadInput(fmt::format("seeds must be 1 or more, not {}", sweep_.seeds));
  }
  if (sweep_.seeds > kMostEpisodes / points_) {
    throw BadInput(fmt::format("a sweep can have up to {} episodes, not {} points x {} seeds",
                               kMostEpisodes, points_, sweep_.seeds));
  }
  const std::int64_t last_first_seed = std::numeric_limits<std::int64_t>::max() - sweep_.seeds + 1;
  if (sweep_.first_seed < 0 || sweep_.first_seed > last_first_seed) {
    throw BadInput(fmt::format("the first seed must be from 0 to {}, not {}", last_first_seed,
                               sweep_.first_seed));
  }
}

std::vector<Value> Plan::values(std::int64_t index, std::span<const Setting> changes) const {
  if (index < 0 || index >= points_) {
    throw BadInput(fmt::format("the point must be from 0 to {}, not {}", points_ - 1, index));
  }
  std::vector<Value> values = base_values_;
  auto rest = static_cast<std::size_t>(index);
  for (std::size_t a = sweep_.axes.size(); a-- > 0;) {
    const Axis& axis = sweep_.axes[a];
    for (std::size_t n = 0; n < axis.names.size(); ++n) {
      values[axis_parameters_[a][n]] = axis.values[rest % axis.size() * axis.names.size() + n];
    }
    rest /= axis.size();
  }

  const auto change = [&] {
    for (const auto& [name, value] : changes) {
      const std::size_t parameter = find_parameter(name, type_->parameters);
      values[parameter] = type_->parameters[parameter].accept(value);
    }
  };

  // Changes can pick a preset, and then override it.
  change();
  if (!presets_.empty()) {
    const Value& name = values[Conditions::schema().parameters().size()];
    const auto preset =
        std::ranges::find(type_->presets, std::get<std::string>(name), &Preset::name);
    for (const auto& [parameter, value] : presets_[preset - type_->presets.begin()]) {
      values[parameter] = value;
    }
    change();
  }
  if (game_of(*type_) == nullptr && std::get<std::string>(values[kProfileParameter]) == "tuned") {
    for (const auto& [name, value] : tuned_settings(Conditions::of(*type_, values).engine)) {
      const std::optional<std::size_t> parameter = find_common(*type_, name);
      if (parameter && !given_[*parameter]) {
        values[*parameter] = value;
      }
    }
    change();
  }
  if (game_of(*type_) != nullptr) {
    if (const std::size_t duration = find_parameter("duration_s", type_->parameters);
        !given_[duration]) {
      values[duration] = chosen_move(*type_, values).duration_s;
      change();
    }
  }
  return values;
}

Point Plan::point(std::int64_t index, std::span<const Setting> changes) const {
  std::vector<Value> values = this->values(index, changes);
  const bool plays_move = !script_ && game_of(*type_) != nullptr;
  EpisodeSetup setup{.type = type_,
                     .conditions = Conditions::of(*type_, values),
                     .script = plays_move ? chosen_move(*type_, values).script : script_,
                     .players = players_,
                     .recorded = sweep_.frames,
                     .newer = NewerConditions::of(*type_, values),
                     .traces_frames = sweep_.traces_frames,
                     .traces_decisions = sweep_.traces_decisions,
                     .returns = sweep_.returns};
  setup.named = NamedPlayers::of(setup.newer.players, type_->seats, *assets_);
  if (setup.named.main.make && is_taken(setup.named.seat)) {
    throw BadInput(fmt::format("the seat {} has two players, one of them from the parameter policy",
                               type_->seats[setup.named.seat].name));
  }
  setup.make_scenario = type_->prepare(own_part(*type_, std::span(values)), *assets_,
                                       capabilities_of(setup.conditions.engine));
  setup.load_frames(*assets_);
  return {std::move(values), std::make_shared<EpisodeSetup>(std::move(setup))};
}

}  // namespace feelbench
