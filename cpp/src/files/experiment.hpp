#pragma once

#include <string>
#include <vector>

#include "feelbench/sweep.hpp"
#include "files/expectation.hpp"

namespace feelbench {

/// What a scenario file says, and what flags or keywords then change.
struct Experiment {
  Sweep sweep;
  std::vector<Expectation> expectations;

  /// A scenario by name, or the scenario file at this path.
  static Experiment open(const Registry& registry, const std::string& name_or_path);

  /// Adds settings and axes, each of which displaces an earlier axis for its parameter.
  void override_with(std::vector<Setting> settings, std::vector<Axis> axes);
};

/// An axis from its flag form: "A,B,C", or "LO:HI:COUNT" for evenly spaced numbers.
Axis parse_axis(std::string name, std::string_view values);

}  // namespace feelbench
