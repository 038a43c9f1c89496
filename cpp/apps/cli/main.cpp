#include "feelbench/command_line.hpp"

int main(int count, char** arguments) {
  return feelbench::run_command_line(feelbench::builtin_scenarios(), count, arguments);
}
