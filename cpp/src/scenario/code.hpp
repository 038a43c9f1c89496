#pragma once

#include <sys/types.h>

#include <any>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/input_file.hpp"
#include "feelbench/registry.hpp"

namespace feelbench {

struct EpisodeResult;

/// What runs a scenario on one thread at a time, as Python does.
class Interpreter {
 public:
  virtual ~Interpreter() = default;

  /// Keeps the interpreter for this thread during `work`, so that each call into it is quick.
  virtual void hold(const std::function<void()>& work) const = 0;

  /// Leaves the interpreter to other threads during `work`.
  virtual void let_go(const std::function<void()>& work) const = 0;

  /// False in a user's own process, whose threads and state a copy could upset.
  [[nodiscard]] virtual bool may_fork() const = 0;
  /// As fork(), with an interpreter that works on both sides.
  [[nodiscard]] virtual pid_t fork() const = 0;
  /// Writes out what the scenario has printed.
  virtual void flush() const = 0;
};

/// A game that steps itself, in a process of its own. Its episodes mostly wait, so they can share
/// an interpreter between threads.
struct RealGame {
  struct Move {
    double duration_s = 0;
    std::shared_ptr<const std::vector<InputEvent>> script;
  };

  std::string kind;                   ///< It stands in the place of the engine's name.
  std::map<std::string, Move> moves;  ///< By the choices of its parameter `move`.
  /// Sets the status, failure and hash of a result, which no world can tell.
  std::function<void(const Scenario&, EpisodeResult&)> conclude;
};

/// Where a user's scenario came from.
struct ScenarioCode {
  std::string source;  ///< FILE:NAME, for Registry::find(). Empty for a class that was passed in.
  FileSet files;       ///< That file, and then the modules beside it that it imports.
  const Interpreter* interpreter = nullptr;
  std::any definition;  ///< For the interpreter: the scenario's class.
  std::shared_ptr<const RealGame> game;
};

/// An error in a user's code. Its message can take several lines, as a traceback does.
class CodeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  bool is_from_loading = false;    ///< Then no episode has run, and it counts as bad input.
  std::vector<std::string> files;  ///< Those in which it may be mended.
};

/// Whether a scenario was loaded from a file of code.
inline bool has_code_file(const ScenarioType& type) {
  return type.code && !type.code->source.empty();
}

/// What finds a scenario again in the registry that gave it.
inline const std::string& source_of(const ScenarioType& type) {
  return has_code_file(type) ? type.code->source : type.name;
}

/// Null for any other scenario.
inline const RealGame* game_of(const ScenarioType& type) {
  return type.code ? type.code->game.get() : nullptr;
}

/// Null for a scenario in C++.
inline const Interpreter* interpreter_of(const ScenarioType& type) {
  return type.code ? type.code->interpreter : nullptr;
}

}  // namespace feelbench
