#pragma once

#include <string>

#include "files/experiment.hpp"

namespace feelbench {

/// The newest `format_version` of scenario files that this build reads. A file without one is 1.
inline constexpr int kScenarioFileVersion = 1;

/// Reads and checks a TOML scenario file. Errors name the file and the line.
Experiment read_scenario_file(const Registry& registry, const std::string& path);

}  // namespace feelbench
