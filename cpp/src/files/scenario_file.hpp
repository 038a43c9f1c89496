#pragma once

#include <string>
#include <vector>

#include "files/sweep_request.hpp"

namespace feelbench {

/// The newest `format_version` of scenario files that this build reads. A file without one is 1.
inline constexpr int kScenarioFileVersion = 1;

/// Reads and checks a TOML scenario file. Errors name the file and the line.
SweepRequest read_scenario_file(const Registry& registry, const std::string& path);

/// The text of a scenario file at `path` that plays a sweep's settings and script, on its first
/// seed.
std::string scenario_file_text(const ScenarioType& type, const Sweep& sweep,
                               const std::string& path);

/// Those at its top. Python reads `game`, `move` and `audit`.
const std::vector<std::string>& scenario_file_keys();

}  // namespace feelbench
