#include <fmt/core.h>

#include "physics/trials.hpp"

// Prints a CSV of every trial on both engines, in both profiles, at two rates.

namespace feelbench {
namespace {

void print_trials(std::string_view suite, const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) {
    for (const double hz : {60, 240}) {
      fmt::print("{},{},{},{:.5g}", suite, trial.name, hz, trial.theory);
      for (const EngineProfile profile : {EngineProfile::matched, EngineProfile::stock}) {
        for (const Engine engine : {Engine::box2d, Engine::bullet}) {
          Rig rig({engine, profile}, hz);
          fmt::print(",{:.5g}", trial.measure(rig));
        }
      }
      fmt::print("\n");
    }
  }
}

}  // namespace
}  // namespace feelbench

int main() {
  fmt::print("suite,trial,hz,theory,box2d_matched,bullet_matched,box2d_stock,bullet_stock\n");
  feelbench::print_trials("conformance", feelbench::conformance_trials());
  feelbench::print_trials("difference", feelbench::difference_trials());
}
