#pragma once

#include "support/checks.hpp"
#include "support/results.hpp"

namespace feelbench {

class JumpTest : public EngineTest {
 protected:
  static Results jump(std::vector<Setting> settings, std::vector<Axis> axes = {},
                      std::optional<Script> script = {}) {
    settings.push_back({"engine", engine_name()});
    return Results({"jump", std::move(settings), std::move(axes), 40, 0, std::move(script)});
  }

  /// As jump(), with the controller and the input timing that no clock should change.
  static Results exact(std::vector<Setting> settings, std::vector<Axis> axes = {},
                       std::optional<Script> script = {}) {
    settings.insert(settings.end(), {{"controller", "exact"}, {"input_timing", "timestamped"}});
    return jump(std::move(settings), std::move(axes), std::move(script));
  }

  static Axis rates() { return {{"fps"}, {10, 15, 30, 60, 144, 240}}; }

  static auto all_near(double value, double tolerance) {
    return testing::Each(testing::DoubleNear(value, tolerance));
  }
};

}  // namespace feelbench
