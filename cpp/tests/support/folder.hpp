#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace feelbench {

/// A new, empty folder that is removed with everything in it.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::string path(const std::string& name) const { return root_ / name; }
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view text);

 private:
  std::filesystem::path root_;
};

}  // namespace feelbench
