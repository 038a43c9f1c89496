#include "support/folder.hpp"

#include <cerrno>
#include <cstdlib>
#include <fstream>

#include "core/input_file.hpp"
#include "feelbench/error.hpp"

namespace feelbench {

Folder::Folder() {
  std::string pattern = std::filesystem::temp_directory_path() / "feelbench-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw FileError(errno, "cannot make a temporary folder");
  }
  root_ = pattern;
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string Folder::read(const std::string& name) const { return read_text_file(path(name), 100); }

std::string Folder::write(const std::string& name, std::string_view text) {
  const std::filesystem::path file = root_ / name;
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

}  // namespace feelbench
