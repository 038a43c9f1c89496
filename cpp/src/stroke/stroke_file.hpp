#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "feelbench/assets.hpp"
#include "stroke/gesture.hpp"

namespace feelbench {

/// The strokes of a table with the columns stroke, t_ms, x and y.
/// Throws BadInput, naming the line.
std::vector<Gesture> parse_strokes(std::string_view text);

/// The same from a file, read once for a run. Also throws FileError.
std::shared_ptr<const std::vector<Gesture>> load_strokes(Assets& assets, const std::string& path);

}  // namespace feelbench
