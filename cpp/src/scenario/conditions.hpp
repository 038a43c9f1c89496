#pragma once

#include "core/timing.hpp"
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

  [[nodiscard]] WorldDef world() const {
    return {engine, engine_profile, solver_iterations, continuous};
  }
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
