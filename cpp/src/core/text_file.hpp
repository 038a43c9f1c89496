#pragma once

#include <cstddef>
#include <string>

namespace feelbench {

/// The UTF-8 text of a file, without its byte-order mark.
///
/// Throws FileError if it cannot be read, and BadInput if it is too large or is not text.
std::string read_text_file(const std::string& path, std::size_t max_megabytes);

}  // namespace feelbench
