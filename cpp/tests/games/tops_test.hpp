#pragma once

#include <utility>

#include "support/checks.hpp"
#include "support/results.hpp"

namespace feelbench {

inline constexpr double kTopGravity = 9.81;

class TopsTest : public EngineTest {
 protected:
  static Results play(const char* scenario, std::vector<Setting> settings,
                      std::vector<Axis> axes = {}, int seeds = 1,
                      std::optional<Script> script = {}) {
    settings.push_back({"engine", engine_name()});
    return Results({scenario, std::move(settings), std::move(axes), seeds, 0, std::move(script)});
  }
};

}  // namespace feelbench
