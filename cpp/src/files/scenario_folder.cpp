#include "files/scenario_folder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "files/own_code.hpp"

namespace feelbench {

std::set<std::filesystem::path> scenario_files_below(const std::string& folder) try {
  constexpr std::size_t kMostEntries = 100'000;
  std::set<std::filesystem::path> files;
  std::size_t entries = 0;
  std::set<std::filesystem::path> folders = {std::filesystem::canonical(folder)};
  for (std::filesystem::recursive_directory_iterator entry(
           folder, std::filesystem::directory_options::follow_directory_symlink);
       entry != end(entry); ++entry) {
    if (++entries > kMostEntries) {
      throw BadInput(fmt::format("{} holds more than the limit of {} files and folders",
                                 in_quotes(folder), kMostEntries));
    }
    if (entry->path().filename().string().starts_with('.') ||
        (entry->is_directory() && !folders.insert(canonical(entry->path())).second)) {
      entry.disable_recursion_pending();
    } else if (lowercase(entry->path().extension().string()) == ".toml" && !entry->is_directory()) {
      files.insert(entry->path());
    }
  }
  if (files.empty()) {
    throw BadInput(
        fmt::format("the folder {} holds no .toml file; for a game, feelbench audit makes one",
                    in_quotes(folder)));
  }
  return files;
} catch (const std::filesystem::filesystem_error& error) {
  throw FileError(error.code().value(), "cannot read all of " + in_quotes(folder));
}

bool names_folder(const Registry& registry, const std::string& given) {
  const auto is_named = [&](const auto& type) { return type->name == lowercase(given); };
  std::error_code unknown;
  return std::ranges::none_of(registry.types(), is_named) &&
         std::filesystem::is_directory(given, unknown);
}

std::vector<Subject> find_subjects(const Registry& registry, std::span<const std::string> given) {
  std::vector<Subject> subjects;
  std::set<std::filesystem::path> seen;
  const auto add = [&](const std::filesystem::path& source, std::filesystem::path name) {
    if (seen.insert(source.lexically_normal()).second) {
      subjects.push_back({source.string(), name.replace_extension().string()});
    }
  };
  for (const std::string& name : given) {
    if (const auto code = code_source(name); code && !code->name.empty()) {
      add(name, lowercase(code->name));
      continue;
    }
    if (!names_folder(registry, name)) {
      add(name, std::filesystem::path(name).filename());
      continue;
    }
    for (const std::filesystem::path& file : scenario_files_below(name)) {
      add(file, file.lexically_relative(name));
    }
  }
  return subjects;
}

}  // namespace feelbench
