#include <csignal>

#include "feelbench/command_line.hpp"

int main(int count, char** arguments) {
  // A repaired wheel starts this from Python, which leaves SIGPIPE ignored, so `| head` would fail.
  std::signal(SIGPIPE, SIG_DFL);
  return feelbench::run_command_line(feelbench::builtin_scenarios(), count, arguments);
}
