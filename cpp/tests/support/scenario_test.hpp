#pragma once

#include <utility>

#include "support/checks.hpp"
#include "support/results.hpp"

namespace feelbench {

/// A suite that plays built-in scenarios on its engine.
class ScenarioTest : public EngineTest {
 protected:
  static Results play(const char* scenario, std::vector<Setting> settings,
                      std::vector<Axis> axes = {}, int seeds = 1,
                      std::optional<Script> script = {}) {
    settings.push_back({"engine", engine_name()});
    return Results({scenario, std::move(settings), std::move(axes), seeds, 0, std::move(script)});
  }
};

}  // namespace feelbench
