#include "files/bundled_files.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "core/names.hpp"
#include "core/text.hpp"
#include "files/scenario_folder.hpp"

namespace feelbench {
namespace {

/// The Python module that holds this code, or else the program.
std::filesystem::path own_file() {
  static constexpr char kInOwnFile = 0;
  Dl_info symbol{};
  void* found = nullptr;
  ::dladdr1(&kInOwnFile, &symbol, &found, RTLD_DL_LINKMAP);
  const auto* loaded = static_cast<const link_map*>(found);
  const bool is_module = loaded != nullptr && *loaded->l_name != '\0';
  std::error_code unknown;
  return std::filesystem::canonical(is_module ? loaded->l_name : "/proc/self/exe", unknown);
}

std::filesystem::path bundled_folder() {
  // An editable install reads the checkout's, so that an edit counts at once.
  if (std::filesystem::path checkout = FEELBENCH_EDITABLE_SCENARIOS; !checkout.empty()) {
    return checkout;
  }
  std::error_code unknown;
  for (auto above = own_file(); above.has_relative_path(); above = above.parent_path()) {
    if (auto folder = above.parent_path() / "share/feelbench/scenarios";
        is_directory(folder, unknown)) {
      return folder;
    }
  }
  return {};
}

}  // namespace

std::map<std::string, std::string> bundled_files() {
  std::map<std::string, std::string> paths;
  if (const std::filesystem::path folder = bundled_folder(); !folder.empty()) {
    for (const std::filesystem::path& file : scenario_files_below(folder)) {
      paths.emplace(lowercase(file.stem().string()), file.string());
    }
  }
  return paths;
}

std::string source_named(const Registry& registry, const std::string& given) {
  std::vector<std::string> names;
  for (const auto& type : registry.types()) {
    names.push_back(type->name);
  }
  const std::string name = lowercase(trimmed(given));
  if (is_path(given) || std::ranges::find(names, name) != names.end()) {
    return given;
  }
  for (const auto& [bundled, path] : bundled_files()) {
    if (bundled == name) {
      return path;
    }
    names.push_back(bundled);
  }
  throw unknown_name("scenario", given, names);
}

bool is_path(const std::string& source) { return source.find_first_of("./") != std::string::npos; }

}  // namespace feelbench
