#pragma once

#include <span>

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

  [[nodiscard]] WorldDef world() const {
    return {engine, engine_profile, solver_iterations, continuous};
  }
};

/// The common parameters that are newer than version 0.1. A scenario may have been using one of
/// their names, so its own parameter or metric shadows it, and the default holds.
struct NewerConditions {
  CaptureColumn capture;
  bool interpolate = true;
  double decision_hz = 0;
  bool bullet_exact_rays = WorldDef{}.bullet_exact_rays;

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

/// A scenario with presets has this parameter, between the conditions and its own.
inline constexpr const char* kPresetParameter = "preset";

}  // namespace feelbench
