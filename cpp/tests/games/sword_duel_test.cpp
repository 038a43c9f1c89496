#include <cmath>

#include "core/angle.hpp"
#include "games/sword/bar.hpp"
#include "games/sword/cut.hpp"
#include "support/scenario_test.hpp"

namespace feelbench::sword {
namespace {

class Duels : public ScenarioTest {
 protected:
  /// The left runs with its sword held out, so the blade arrives at its own speed. The right stands
  /// with its sword behind it.
  static Results lance(std::vector<Setting> settings) {
    settings.insert(settings.begin(), {{"anchor", "circle"}, {"duration_s", 2}});
    return play(
        "sword_duel", std::move(settings), {}, 1,
        Script{
            {0, "move", 1}, {0, "stick_x", 1}, {0, "stick_y", -0.1}, {0, "stick_x", 1, "right"}});
  }
};
ON_EVERY_ENGINE(Duels);

TEST(Cuts, PartABodyAlongTheBlow) {
  const std::array body = Bar{{3, 1}, {1, 0}, {0.5, 0.5}}.corners_m();
  const auto [above, below] = cut_in_two(body, {2.5, 1.25}, {1, 0});
  EXPECT_DOUBLE_EQ(area_m2(above), 0.25);
  EXPECT_DOUBLE_EQ(area_m2(below), 0.75);
  const auto [corner, rest] = cut_in_two(body, {2.5, 1}, {1, 1});
  EXPECT_EQ(corner.corners_m.size(), 3U);
  EXPECT_DOUBLE_EQ(area_m2(corner), 0.125);
  EXPECT_DOUBLE_EQ(area_m2(rest), 0.875);
  EXPECT_EQ(area_m2(cut_in_two(body, {0, 5}, {1, 0})[0]), 0);
}

TEST_P(Duels, AHitTakesAPointForEachThirdOfAFullOnesSpeed) {
  for (const auto& [run_m_s, damage] : {std::pair{3, 0}, {5, 1}, {9, 2}, {13, 3}, {25, 3}}) {
    const Results results =
        lance({{"run_speed_m_s", run_m_s}, {"run_accel_m_s2", 200}, {"recovery_s", 5}});
    EXPECT_EQ(results.mean("health_lead"), damage) << run_m_s;
    EXPECT_EQ(results.mean("full_hits"), damage / 3);
  }
}

TEST_P(Duels, ABladeThatStaysInTheBodyHitsOnlyOnce) {
  EXPECT_EQ(lance({{"recovery_s", 0.1}, {"duration_s", 1.2}}).mean("left_hits"), 1);
}

TEST_P(Duels, TheLastHitEndsTheDuelAndCutsTheLoserAlongTheBlow) {
  const Results results = lance({{"health", 1}});
  EXPECT_EQ(results.share("left"), 1);
  // Its tip settles 1.69 m ahead and 5.5 m from the rival's side; reaching 6 m/s costs 0.05 s.
  EXPECT_NEAR(results.mean("duel_s"), (5.5 - 1.69) / 6 + 0.05, 0.03);
  const double below_m = 1.7 * std::sin(std::atan(0.1));
  EXPECT_NEAR(results.mean("cut_deg"), 0, 1);
  EXPECT_NEAR(results.mean("cut_offset_m"), below_m, 0.04);
  EXPECT_NEAR(results.mean("cut_share"), 0.5 - below_m, 0.04);
}

TEST_P(Duels, MirroredBlowsAreATradeAndADraw) {
  const Script both = {{1, "move", 1, "left"},      {1, "move", -1, "right"},
                       {0, "stick_x", 1, "left"},   {0, "stick_x", -1, "right"},
                       {0, "stick_y", 0.2, "left"}, {0, "stick_y", -0.2, "right"}};
  const Results results =
      play("sword_duel", {{"health", 3}, {"anchor", "circle"}, {"run_speed_m_s", 7}}, {}, 1, both);
  EXPECT_EQ(results.share("draw"), 1);
  EXPECT_EQ(results.mean("trades"), 1);
}

TEST_P(Duels, AFighterJumpsToItsHeightAndStaysInsideTheWalls) {
  const Sweep sweep{"sword_duel",
                    {{"engine", engine_name()}, {"right", "idle"}, {"duration_s", 2}},
                    {},
                    1,
                    0,
                    Script{{0, "move", -1}, {0, "stick_y", -1}, {0.1, "jump", 1}}};
  const std::vector<double> trace =
      Results(sweep, builtin_scenarios(), {.trace = true}).rows()[0].result.trace;
  constexpr std::size_t kColumns = 2 + 2 * (4 + 23);
  double least_x_m = 0;
  double most_y_m = 0;
  for (std::size_t row = 0; row < trace.size(); row += kColumns) {
    least_x_m = std::min(least_x_m, trace[row + 6]);
    most_y_m = std::max(most_y_m, trace[row + 7]);
  }
  EXPECT_NEAR(least_x_m, -5.5, 0.02);
  EXPECT_NEAR(most_y_m, 0.5 + 1.6, 0.02);
}

TEST_P(Duels, EveryBotBeatsAnIdleRivalFromEitherSide) {
  for (const auto& [side, other] : {std::pair{"left", "right"}, {"right", "left"}}) {
    const Axis bots{
        {side},
        {"spinner", "blocker", "swinger", "thruster", "random", "win_stay_lose_shift", "reader"}};
    EXPECT_EQ(play("sword_duel", {{other, "idle"}}, {bots}).share(side), 1);
  }
}

TEST_P(Duels, TheLongestSwordsFitTheNarrowestArena) {
  const Results results =
      play("sword_duel",
           {{"blade_length_m", 3}, {"reach_m", 2}, {"arena_width_m", 4}, {"duration_s", 0.5}});
  EXPECT_EQ(results.mean("tunnelled"), 0);
}

TEST_P(Duels, EvenAGlancingLastBlowLeavesTwoPieces) {
  EXPECT_THAT(play("sword_duel", {{"health", 1}}, {}, 10)["cut_share"],
              testing::Each(testing::Gt(0.2)));
}

}  // namespace
}  // namespace feelbench::sword
