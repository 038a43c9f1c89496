#pragma once

#include <stdexcept>
#include <string>

namespace feelbench {

/// A value, name or file content that cannot be used. The message is one line, and says what can.
class BadInput : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The operating system refused a file.
class FileError : public std::runtime_error {
 public:
  /// `code` is an `errno` value, whose description is appended to `action`.
  FileError(int code, const std::string& action);

  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

/// Output was lost after a run had started, as on a full disk.
class WriteError : public FileError {
 public:
  using FileError::FileError;
};

}  // namespace feelbench
