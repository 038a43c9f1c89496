#include "feelbench/error.hpp"

#include <system_error>

namespace feelbench {

FileError::FileError(int code, const std::string& action)
    : std::runtime_error(action + ": " + std::generic_category().message(code)), code_(code) {}

}  // namespace feelbench
