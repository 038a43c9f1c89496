#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/timing.hpp"
#include "feelbench/registry.hpp"
#include "feelbench/schema.hpp"
#include "feelbench/world.hpp"

namespace feelbench {

/// The parameters that every scenario has.
struct Conditions {
  Engine engine = WorldDef{}.engine;
  EngineProfile engine_profile = WorldDef{}.profile;
  int solver_iterations = WorldDef{}.solver_iterations;
  bool continuous = WorldDef{}.continuous;
  Timing timing;

  static void declare(Schema<Conditions>& schema);
  static const Schema<Conditions>& schema();

  /// From a value for each of a registered scenario's parameters.
  static Conditions of(const ScenarioType& type, std::span<const Value> values);
};

/// The parameters that belong to one engine. Each starts with its name.
struct EngineSettings : WorldDef {
  static void declare(Schema<EngineSettings>& schema);
};

/// What the tuned profile sets on an engine, unless it is given.
std::vector<Setting> tuned_settings(Engine engine);

/// The settings must already hold the tuned profile's values, so that those which were given stay.
WorldDef world_of(const Conditions& conditions, const EngineSettings& settings);

/// How a simulated person falls short of the player that it wraps.
struct PersonLimits {
  double reaction_s = 0;
  double timing_s = 0;
  double aim = 0;

  static void declare(Schema<PersonLimits>& schema);

  [[nodiscard]] bool has_any() const { return reaction_s > 0 || timing_s > 0 || aim > 0; }
};

/// Who plays, how often, and how late.
struct PlayerSettings {
  double decision_hz = 0;
  double latency_s = 0;
  bool observe_dt = false;
  std::string seat;
  std::string policy;
  std::string rival_policy;
  bool sample_actions = false;
  PersonLimits person;

  static void declare(Schema<PlayerSettings>& schema);
};

/// Whether this is "bot", "idle" or "random_input", and no policy lies at that path in `folder`.
bool is_builtin_player(const std::string& who, const std::filesystem::path& folder = {});

/// Whether a value is a path, which starts from `folder`.
bool names_file(const Parameter& parameter, const Value& value,
                const std::filesystem::path& folder = {});

/// The common parameters that are newer than version 0.1. A scenario may have been using one of
/// their names, so its own parameter or metric shadows it, and the default holds.
struct NewerConditions {
  CaptureColumn capture;
  Device device = Device::none;
  bool interpolate = true;
  PlayerSettings players;
  EngineSettings engine;

  static void declare(Schema<NewerConditions>& schema);
  static const Schema<NewerConditions>& schema();

  /// From a value for each of a registered scenario's parameters.
  static NewerConditions of(const ScenarioType& type, std::span<const Value> values);
};

/// The metrics that every scenario has.
struct ClockMetrics {
  double elapsed_s = 0;
  double lost_time_s = 0;

  static void declare(MetricSchema<ClockMetrics>& schema);
  static const MetricSchema<ClockMetrics>& schema();
};

/// The place of a common parameter among a registered scenario's, unless its own shadows it.
std::optional<std::size_t> find_common(const ScenarioType& type, std::string_view name);

/// Of a registered scenario's parameters or their values, those that it declared itself.
template <class Item>
std::span<Item> own_part(const ScenarioType& type, std::span<Item> all) {
  return all.first(all.size() - type.newer_parameters)
      .subspan(Conditions::schema().parameters().size() + (type.presets.empty() ? 0 : 1));
}

inline constexpr std::size_t kProfileParameter = 1;  ///< The place of `engine_profile`.

/// A scenario with presets has this parameter, between the conditions and its own.
inline constexpr const char* kPresetParameter = "preset";

}  // namespace feelbench
