#pragma once

#include <gmock/gmock.h>

#include <string>

#include "feelbench/error.hpp"
#include "feelbench/world.hpp"

namespace feelbench {

/// The message of the BadInput that `work` throws.
template <class Work>
std::string refusal(const Work& work) {
  try {
    work();
  } catch (const BadInput& error) {
    return error.what();
  }
  return "(accepted)";
}

/// A suite whose tests run once on each engine. Give each subclass an ON_BOTH_ENGINES.
class EngineTest : public testing::TestWithParam<Engine> {
 public:
  static std::string name_of(const testing::TestParamInfo<Engine>& info) {
    return info.param == Engine::box2d ? "box2d" : "bullet";
  }

  static std::string engine_name() { return name_of({GetParam(), 0}); }
};

#define ON_BOTH_ENGINES(suite)                                                        \
  INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(Engine::box2d, Engine::bullet), \
                           EngineTest::name_of)

}  // namespace feelbench
