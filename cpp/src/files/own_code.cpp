#include "files/own_code.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <utility>

#include "core/names.hpp"
#include "core/text.hpp"
#include "files/plugin_file.hpp"
#include "level/level_file.hpp"

namespace feelbench {
namespace {

/// By absolute path. No code runs under its lock, since Python's would wait for the interpreter.
class CodeFiles {
 public:
  std::shared_ptr<const CodeFile> find(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return files_[path];
  }

  /// Returns the one that it replaces, to be destroyed outside the lock.
  std::shared_ptr<const CodeFile> keep(const std::string& path,
                                       std::shared_ptr<const CodeFile> file) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(files_[path], std::move(file));
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const CodeFile>> files_;
};

std::shared_ptr<const CodeFile> current_code(const std::string& path, const PythonLoader& python) {
  static auto* const loaded = new CodeFiles();  // Python has gone by the time that statics do.
  // A game's file is read each time, since any file of the game may have changed.
  if (auto known = loaded->find(path);
      known && !is_game_file(path) && !known->files.has_changed()) {
    return known;
  }
  auto code = std::make_shared<CodeFile>();
  code->files.add(path);
  if (lowercase(path).ends_with(".so")) {
    code->types = load_plugin(path);
  } else if (python) {
    python(path, *code);
  } else {
    throw NeedsPython{path};
  }
  loaded->keep(path, code);
  return code;
}

/// The class WallJump is the scenario wall_jump.
bool is_same_name(std::string_view one, std::string_view other) {
  const auto bare = [](std::string_view name) {
    std::string letters = lowercase(name);
    std::erase(letters, '_');
    return letters;
  };
  return bare(one) == bare(other);
}

const ScenarioType& chosen_type(const CodeFile& code, const CodeSource& source) {
  const std::vector<std::string> names = names_of(code.types);
  if (names.empty()) {
    throw BadInput(in_quotes(source.file) + " defines no scenario; subclass fb.Scenario in it");
  }
  if (source.name.empty() && names.size() > 1) {
    throw BadInput(fmt::format("{} has the scenarios {}; name one, as in {}:{}",
                               in_quotes(source.file), joined(names), printable(source.file),
                               names.back()));
  }
  auto found = std::ranges::find(names, source.name);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](const std::string& name) {
      return source.name.empty() || is_same_name(name, source.name);
    });
  }
  if (found == names.end()) {
    throw BadInput(fmt::format("{}: {}", in_quotes(source.file),
                               unknown_name("scenario", source.name, names).what()));
  }
  return code.types[found - names.begin()];
}

std::shared_ptr<const ScenarioType> from_file(ScenarioType type, const FileSet& files) {
  ScenarioCode code = type.code ? *type.code : ScenarioCode();
  code.source = files.paths.front() + ":" + type.name;
  code.files = files;
  type.code = std::make_shared<ScenarioCode>(std::move(code));
  return registered_alone(std::move(type));
}

}  // namespace

std::optional<CodeSource> code_source(std::string_view source) {
  const std::size_t colon = source.find_last_of(":./");
  const bool has_name = colon != std::string_view::npos && source[colon] == ':';
  const std::string file(has_name ? source.substr(0, colon) : source);
  const bool is_code = lowercase(file).ends_with(".py") || lowercase(file).ends_with(".so");
  if (!is_code && !(has_name && is_game_file(file))) {
    return std::nullopt;
  }
  return CodeSource{file, has_name ? std::string(source.substr(colon + 1)) : ""};
}

bool is_game_file(std::string_view path) { return lowercase(path).ends_with(".toml"); }

std::string as_code(const std::string& source) {
  return source + (is_game_file(source) ? ":" : "");
}

Registry with_own_code(Registry registry, PythonLoader python) {
  registry.set_loader([python = std::move(python), seen = std::make_shared<CodeFiles>()](
                          std::string_view name) -> std::shared_ptr<const ScenarioType> {
    const std::optional<CodeSource> source = code_source(name);
    if (!source) {
      return nullptr;
    }
    const std::string path = std::filesystem::absolute(source->file);
    std::shared_ptr<const CodeFile> code = seen->find(path);
    if (!code) {
      code = current_code(path, python);
      seen->keep(path, code);
    }
    return from_file(chosen_type(*code, *source), code->files);
  });
  return registry;
}

Registry registry_of(std::shared_ptr<const ScenarioType> type) {
  Registry registry;
  registry.set_loader([type = std::move(type)](std::string_view name) {
    if (!code_source(name) && lowercase(trimmed(name)) != type->name) {
      throw BadInput(fmt::format("it is of the scenario {}, but the one that was given is {}",
                                 in_quotes(name), in_quotes(type->name)));
    }
    return type;
  });
  return registry;
}

Registry narrowed(const Registry& registry, const std::optional<std::string>& scenario) {
  if (scenario && !code_source(as_code(*scenario))) {
    throw BadInput("--scenario takes a .py or .so file, or a game's .toml, not " +
                   in_quotes(*scenario));
  }
  return scenario ? registry_of(registry.find(as_code(*scenario))) : registry;
}

std::shared_ptr<const ScenarioType> stored_scenario(const Registry& registry,
                                                    const std::string& name,
                                                    const std::optional<std::string>& code_file) {
  if (code_source(name)) {
    throw BadInput(fmt::format("its scenario must be a name, not the file {}", in_quotes(name)));
  }
  // A built-in scenario may have the name of the user's, so only the user's own will do.
  if (code_file && !registry.types().empty()) {
    throw BadInput(fmt::format(
        "its scenario {} is a user's, whose code it does not hold; name that, as in --scenario {}, "
        "or scenario= in Python",
        in_quotes(name), printable(code_file->empty() ? name + ".py" : *code_file)));
  }
  return registry.find(name);
}

std::shared_ptr<const ScenarioType> registered_alone(ScenarioType type) {
  std::vector<std::size_t> paths;
  for (std::size_t i = 0; i < type.parameters.size(); ++i) {
    if (type.parameters[i].type == ValueType::path) {
      paths.push_back(i);
    }
  }
  type.prepare = [paths, prepare = std::move(type.prepare)](
                     std::span<const Value> values, Assets& assets, const Capabilities& engine) {
    ScenarioFactory factory = prepare(values, assets, engine);
    for (const std::size_t index : paths) {
      if (const std::string path = to_text(values[index]); !path.empty()) {
        record_file(assets, path);
      }
    }
    return factory;
  };
  Registry alone;
  alone.add(std::move(type));
  return alone.types().front();
}

}  // namespace feelbench
