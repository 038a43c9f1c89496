#pragma once

#include <map>
#include <string>

#include "feelbench/registry.hpp"

namespace feelbench {

/// The path of each ready-made scenario file, by its name without folder or extension.
///
/// They are in the nearest `share/feelbench/scenarios` above the program or module that this code
/// is linked into. Without one, there are none.
std::map<std::string, std::string> bundled_files();

/// What someone means by `given`: a scenario's name or a path as it is, or a bundled file's path.
/// Throws BadInput for a name that is neither a scenario's nor a bundled file's.
std::string source_named(const Registry& registry, const std::string& given);

/// Whether a source is a file, and not a scenario's name.
bool is_path(const std::string& source);

}  // namespace feelbench
