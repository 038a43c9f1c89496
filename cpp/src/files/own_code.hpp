#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "feelbench/assets.hpp"
#include "scenario/code.hpp"

// Users' scenarios, from Python files, plug-ins and real games.

namespace feelbench {

/// The two parts of FILE.py[:Name], FILE.so[:name], or FILE.toml:[name] for the game in that file.
struct CodeSource {
  std::string file;
  std::string name;  ///< Empty if it was left out.
};

/// Nothing, if `source` has another form.
std::optional<CodeSource> code_source(std::string_view source);

/// Whether a file that has been named as code is a game's scenario file.
bool is_game_file(std::string_view path);
/// What names a file's code, and not the sweep in it.
std::string as_code(const std::string& source);

/// What a file of code defines.
struct CodeFile {
  std::vector<ScenarioType> types;  ///< Not registered yet.
  FileSet files;
};

/// Loads the Python file or the game at an absolute path, and adds its other code to `files`.
using PythonLoader = std::function<void(const std::string& path, CodeFile& into)>;

/// What loading a Python file throws without a PythonLoader, so that the program can hand its work
/// over to one that has. It is no std::exception, since nothing has gone wrong.
struct NeedsPython {
  std::string file;
};

/// `registry`, finding files of code too. It and its copies keep the first version that they see
/// of a file. A file is run again only if its content has changed since the process last ran it.
Registry with_own_code(Registry registry, PythonLoader python = {});

/// A registry of this scenario alone, which takes the place of any code that a file names.
Registry registry_of(std::shared_ptr<const ScenarioType> type);

/// `registry`, or that of the scenario alone that --scenario has named.
Registry narrowed(const Registry& registry, const std::optional<std::string>& scenario);

/// The scenario that a recording or a table names, for which no code is ever loaded. `code_file` is
/// what it says of the user's code, if it had any. Throws BadInput, saying how to give that.
std::shared_ptr<const ScenarioType> stored_scenario(const Registry& registry,
                                                    const std::string& name,
                                                    const std::optional<std::string>& code_file);

/// A user's scenario, registered on its own. A plan records the file of each of its path
/// parameters.
std::shared_ptr<const ScenarioType> registered_alone(ScenarioType type);

}  // namespace feelbench
