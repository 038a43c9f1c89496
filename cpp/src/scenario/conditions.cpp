#include "scenario/conditions.hpp"

#include "physics/engines.hpp"
#include "scenario/code.hpp"

namespace feelbench {

void Conditions::declare(Schema<Conditions>& schema) {
  schema.add("engine", &Conditions::engine,
             {.choices = engine_names(), .help = "The physics engine"});
  schema.add("engine_profile", &Conditions::engine_profile,
             {.choices = {"matched", "stock"},
              .help = "Whether materials and margins mean the same on both engines"});
  schema.add("solver_iterations", &Conditions::solver_iterations,
             {.min = 1, .max = 1000, .help = "The engine's passes over its constraints per step"});
  schema.add("continuous", &Conditions::continuous, {.help = "Continuous collision"});
  schema.include(&Conditions::timing);
}

const Schema<Conditions>& Conditions::schema() {
  static const Schema<Conditions> declared;
  return declared;
}

Conditions Conditions::of(const ScenarioType& type, std::span<const Value> values) {
  if (game_of(type) == nullptr) {
    return schema().bind(values);
  }
  std::vector<Value> with_an_engine(values.begin(), values.end());
  with_an_engine.front() = schema().parameters().front().default_value;
  return schema().bind(with_an_engine);
}

void NewerConditions::declare(Schema<NewerConditions>& schema) {
  schema.include(&NewerConditions::capture);
  schema.add("interpolate", &NewerConditions::interpolate,
             {.help = "With a fixed step, whether the display blends the last two states"});
  schema.add(
      "decision_hz", &NewerConditions::decision_hz,
      {.unit = "Hz",
       .max = 10'000,
       .help = "How often bots, policies and agents choose their actions; 0 for every frame"});
  schema.add("bullet_exact_rays", &NewerConditions::bullet_exact_rays,
             {.help = "In the matched profile, whether Bullet's rays meet flat faces by geometry"});
}

const Schema<NewerConditions>& NewerConditions::schema() {
  static const Schema<NewerConditions> declared;
  return declared;
}

NewerConditions NewerConditions::of(const ScenarioType& type, std::span<const Value> values) {
  std::vector<Value> all;
  std::size_t next = values.size() - type.newer_parameters;
  for (const Parameter& parameter : schema().parameters()) {
    const bool is_offered = next < values.size() && type.parameters[next].name == parameter.name;
    all.push_back(is_offered ? values[next++] : parameter.default_value);
  }
  return schema().bind(all);
}

void ClockMetrics::declare(MetricSchema<ClockMetrics>& schema) {
  schema.add("elapsed_s", &ClockMetrics::elapsed_s,
             {.unit = "s", .help = "Length of the episode by the player's clock"});
  schema.add("lost_time_s", &ClockMetrics::lost_time_s,
             {.unit = "s", .help = "Time that clamping or snapping kept from the simulation"});
}

const MetricSchema<ClockMetrics>& ClockMetrics::schema() {
  static const MetricSchema<ClockMetrics> declared;
  return declared;
}

}  // namespace feelbench
