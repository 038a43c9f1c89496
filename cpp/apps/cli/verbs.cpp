#include <unistd.h>

#include <filesystem>

#include "commands.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"

namespace feelbench::cli {

const std::vector<Verb>& known_verbs() {
  static const std::vector<Verb> verbs = {
      {"view", "Play a scenario in a window, tune it live, and record your input",
       "needs SDL2 and Dear ImGui; install libsdl2-dev and libimgui-dev, and build feelbench "
       "from source"},
      {"audit", "Find what depends on the frame rate, in a scenario or a real game, and say why"},
      {"plot", "Plot a metric of a result table against a swept parameter"},
      {"compare", "Paired differences between engines, settings or result tables"},
      {"tune", "Search for parameters that meet a scenario file's expectations"},
      {"train", "Train a policy with PPO, and score it on each engine and frame rate"},
      {"benchmark", "Train baselines, score players on six tasks, and rank them"},
      {"arena", "Play bots and policies against each other, and find what dominates"},
      {"report", "Measure stepping, engines and 33 claims, or your own files, in one page"},
      {"gate", "Fail if your scenarios run slower than at another commit, and name what slowed"},
  };
  return verbs;
}

void exec_verb(char** arguments) {
  char* const verb = arguments[0];
  std::string program = std::string("feelbench-") + verb;
  if (program.find('/') != std::string::npos) {
    return;
  }
  // Looking beside this program first finds a virtual environment's, activated or not.
  std::error_code unknown;
  auto beside = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
  if (beside.filename() == "feelbench.scripts") {
    // A repaired wheel keeps this program below PREFIX/lib/python3.X/site-packages.
    beside /= "../../../../bin";
  }
  arguments[0] = program.data();
  if (!unknown) {
    ::execv((beside / program).c_str(), arguments);
  }
  ::execvp(program.c_str(), arguments);
  arguments[0] = verb;
}

ExitCode with_python_if_needed(std::vector<std::string> words,
                               const std::function<ExitCode()>& program) {
  return exit_code_of([&] {
    try {
      return program();
    } catch (const NeedsPython& need) {
      words.insert(words.begin(), "python");
      std::vector<char*> arguments;
      arguments.reserve(words.size() + 1);
      for (std::string& word : words) {
        arguments.push_back(word.data());
      }
      arguments.push_back(nullptr);
      exec_verb(arguments.data());
      throw BadInput(in_quotes(need.file) +
                     " needs feelbench's Python package; run pip install . in the source tree");
    }
  });
}

}  // namespace feelbench::cli
