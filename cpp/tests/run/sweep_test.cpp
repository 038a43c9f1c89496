#include "core/names.hpp"
#include "support/checks.hpp"
#include "support/puck.hpp"
#include "support/results.hpp"

namespace feelbench {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> values_of(const Plan& plan, std::string_view name) {
  const std::size_t parameter = find_parameter(name, plan.type().parameters);
  std::vector<std::string> values;
  values.reserve(plan.points());
  for (std::int64_t point = 0; point < plan.points(); ++point) {
    values.push_back(to_text(plan.point(point).values[parameter]));
  }
  return values;
}

std::string refusal_of(const Sweep& sweep) {
  return refusal([&] { return Plan(builtin_scenarios(), sweep); });
}

TEST(Plan, TheLastAxisChangesFastest) {
  const Plan plan(builtin_scenarios(),
                  {"jump", {}, {{{"fps", "jitter"}, {30, 0.1, 60, 0.2}}, {{"stick"}, {-1, 0, 1}}}});
  EXPECT_THAT(values_of(plan, "fps"), ElementsAre("30", "30", "30", "60", "60", "60"));
  EXPECT_THAT(values_of(plan, "jitter"), ElementsAre("0.1", "0.1", "0.1", "0.2", "0.2", "0.2"));
  EXPECT_THAT(values_of(plan, "stick"), ElementsAre("-1", "0", "1", "-1", "0", "1"));
}

TEST(Plan, APresetOverridesDefaultsAndYieldsToSettingsAndAxesInAnyOrder) {
  const Plan plan(
      builtin_scenarios(),
      {"jump", {{"ledge_m", 2}, {"fps", 10}}, {{{"preset"}, {"ledge", "none"}}, {{"FPS"}, {30}}}});
  EXPECT_THAT(values_of(plan, "stick"), ElementsAre("1", "0"));
  EXPECT_THAT(values_of(plan, "ledge_m"), ElementsAre("2", "2"));
  EXPECT_THAT(values_of(plan, "fps"), ElementsAre("30", "30"));
}

TEST(Plan, RefusesASweepThatCouldNotRunOrIsTooLarge) {
  const std::vector<Value> many(1001, 1);
  EXPECT_THAT(refusal_of({"jump", {}, {{{"fps"}, {60, 0}}}}), HasSubstr("fps must be"));
  EXPECT_THAT(refusal_of({"jump", {}, {{{"fps"}, {}}}}), HasSubstr("at least one value"));
  EXPECT_THAT(refusal_of({"jump", {}, {{{"fps"}, {1}}, {{"Fps"}, {2}}}}), HasSubstr("twice"));
  EXPECT_THAT(refusal_of({"jump", {}, {{{"fps"}, many}, {{"stick"}, many}}}),
              HasSubstr("up to 1000000 points"));
  EXPECT_THAT(refusal_of({"jump", {}, {{{"fps"}, many}}, 100'000}),
              HasSubstr("up to 100000000 episodes"));
  EXPECT_THAT(refusal_of({.scenario = "jump", .seeds = 0}), HasSubstr("1 or more"));
  EXPECT_THAT(refusal_of({.scenario = "jump", .first_seed = -1}), HasSubstr("first seed"));
}

TEST(Plan, RefusesAScriptThatTheSeatCouldNotPlay) {
  const auto refusal_of_event = [](const ScriptEvent& event) {
    return refusal_of({.scenario = "jump", .script = Script{event}});
  };
  EXPECT_THAT(refusal_of_event({0, "jmup", 1}), HasSubstr("did you mean 'jump'"));
  EXPECT_THAT(refusal_of_event({0, "jump", 0.5}), HasSubstr("whole number from 0 to 1"));
  EXPECT_THAT(refusal_of_event({-1, "jump", 1}), HasSubstr("at_s"));
  EXPECT_THAT(refusal_of_event({0, "jump", 1, "1"}), HasSubstr("unknown seat"));
}

TEST(Plan, SaysWhereAScriptBelongsWhenItIsGivenAsAParameter) {
  EXPECT_THAT(refusal_of({"jump", {{"Script", "hop.toml"}}}), HasSubstr("[[script]] entries"));
}

TEST(RunSweep, RowsArriveInOrderWithSeedsInnermost) {
  const Results results({"puck", {}, {{{"fps"}, {1000, 10}}}, 150, 7}, puck_registry(),
                        {.threads = 8});
  ASSERT_EQ(results.rows().size(), 300);
  for (std::int64_t i = 0; i < 300; ++i) {
    EXPECT_EQ(results.rows()[i].seed, 7 + i % 150);
    EXPECT_EQ(results.rows()[i].result.steps > 500, i < 150);
  }
}

TEST(RunSweep, AnErrorInTakingARowEndsTheSweepThere) {
  const Plan plan(puck_registry(), {.scenario = "puck", .seeds = Plan::kMostEpisodes});
  int taken = 0;
  const auto take = [&](const Row& /*row*/) {
    if (++taken == 100) {
      throw BadInput("enough");
    }
  };
  EXPECT_EQ(refusal([&] { run_sweep(plan, {.threads = 4}, take); }), "enough");
  EXPECT_EQ(taken, 100);
}

TEST(RunSweep, TheWatcherCanStopAnEpisodeMidwayAndNoPartOfItIsTaken) {
  const Plan plan(puck_registry(), {"puck", {{"duration_s", 3600}, {"longest_step_s", 1e-5}}});
  const SweepOptions options{.watch = [](std::int64_t /*rows*/) { throw BadInput("stop"); }};
  int taken = 0;
  EXPECT_EQ(refusal([&] { run_sweep(plan, options, [&](const Row& /*row*/) { ++taken; }); }),
            "stop");
  EXPECT_EQ(taken, 0);
}

}  // namespace
}  // namespace feelbench
