#pragma once

#include <cstddef>
#include <string>

namespace feelbench {

/// The bytes of a regular file.
///
/// Throws FileError if it cannot be read, and BadInput if it is too large.
std::string read_file(const std::string& path, std::size_t max_megabytes);

/// The UTF-8 text of a file, without its byte-order mark. Also throws BadInput if it is not text.
std::string read_text_file(const std::string& path, std::size_t max_megabytes);

}  // namespace feelbench
