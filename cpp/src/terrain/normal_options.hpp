#pragma once

#include <span>
#include <string>
#include <vector>

#include "feelbench/normal_map.hpp"
#include "feelbench/parameter.hpp"

namespace feelbench {

/// In the order of NormalMethod.
std::vector<std::string> normal_method_names();

/// Reads options as they are typed, by the names of NormalOptions' members. Throws BadInput.
NormalOptions parse_normal_options(std::span<const Setting> settings);

}  // namespace feelbench
