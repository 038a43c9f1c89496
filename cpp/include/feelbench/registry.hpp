#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "feelbench/scenario.hpp"
#include "feelbench/schema.hpp"

namespace feelbench {

class Assets;
class World;
struct Capabilities;
struct ScenarioCode;

/// A named set of values, which files, flags and sweeps can override.
struct Preset {
  std::string name;
  std::string help;
  std::vector<Setting> settings;
};

struct ScenarioInfo {
  std::string name;
  std::string family;
  std::string help;
  std::vector<Seat> seats;
  std::vector<Preset> presets;
  std::vector<Setting> defaults;  ///< For the parameters that every scenario has.
};

/// Builds one episode's scene in a fresh world.
using ScenarioFactory = std::function<std::unique_ptr<Scenario>(World&, std::uint64_t seed)>;

/// The most that a scenario ever gives an engine to solve. Settings for more get a warning.
enum class SolverWork : std::uint8_t { none, contacts, joints };

/// Everything about a scenario that does not belong to one episode.
///
/// Registering it puts the common parameters before its own, and the common metrics after its own.
/// The common parameters that are newer than version 0.1 go last, and each is left out if the
/// scenario has a parameter or a metric of that name.
struct ScenarioType : ScenarioInfo {
  std::vector<Parameter> parameters;
  std::vector<Metric> metrics;

  /// Takes the values of its own parameters. It sees every point of a sweep before any runs, so
  /// this is where to load assets and refuse combinations.
  std::function<ScenarioFactory(std::span<const Value>, Assets&, const Capabilities&)> prepare;

  /// Appends the values of its own metrics.
  std::function<void(const Scenario&, std::vector<double>&)> measure;

  /// How many of the last parameters are common ones. Registering sets it.
  std::size_t newer_parameters = 0;

  /// Set by feelbench for a plug-in's scenario, or one in Python.
  std::shared_ptr<const ScenarioCode> code;

  SolverWork solver_work = SolverWork::joints;
};

/// The type of a Scenario subclass, which provides:
///
///     struct Parameters;  // with declare(Schema<Parameters>&); optionally prepare(Assets&), and
///                         // require(const Capabilities&), which throws if the engine falls short
///     struct Metrics;     // with declare(MetricSchema<Metrics>&)
///     static ScenarioInfo info();
///     Game(const Parameters&, World&, std::uint64_t seed);
///     Metrics measure() const;
template <class Game>
ScenarioType scenario_type() {
  const Schema<typename Game::Parameters> inputs;
  const MetricSchema<typename Game::Metrics> outputs;
  const auto prepare = [inputs](std::span<const Value> values, Assets& assets,
                                const Capabilities& capabilities) -> ScenarioFactory {
    auto parameters = inputs.bind(values);
    if constexpr (requires { parameters.require(capabilities); }) {
      parameters.require(capabilities);
    }
    if constexpr (requires { parameters.prepare(assets); }) {
      parameters.prepare(assets);
    }
    return [parameters](World& world, std::uint64_t seed) {
      return std::make_unique<Game>(parameters, world, seed);
    };
  };
  const auto measure = [outputs](const Scenario& scenario, std::vector<double>& values) {
    outputs.read(static_cast<const Game&>(scenario).measure(), values);
  };
  return {Game::info(), inputs.parameters(), outputs.metrics(), prepare, measure};
}

/// A set of scenarios. It is a value: copy builtin_scenarios() and add to it.
class Registry {
 public:
  /// Gives the registered scenario that a name stands for, or null to leave it to the registry.
  using Loader = std::function<std::shared_ptr<const ScenarioType>(std::string_view name)>;

  /// Throws BadInput if a name is taken, reserved or not snake_case, or a default is out of range.
  void add(ScenarioType type);

  /// find() asks this first. run_command_line() sets one that loads plug-ins and Python files.
  void set_loader(Loader loader) { loader_ = std::move(loader); }

  /// Throws BadInput with the nearest name.
  [[nodiscard]] std::shared_ptr<const ScenarioType> find(std::string_view name) const;

  /// In the order added.
  [[nodiscard]] const std::vector<std::shared_ptr<const ScenarioType>>& types() const {
    return types_;
  }

 private:
  std::vector<std::shared_ptr<const ScenarioType>> types_;
  Loader loader_;
};

/// The scenarios that come with feelbench.
const Registry& builtin_scenarios();

}  // namespace feelbench
