#include <gmock/gmock.h>

#include <cmath>
#include <functional>

#include "core/angle.hpp"
#include "games/sword/yomi.hpp"

namespace feelbench::sword {
namespace {

/// Each move beats the one before it, and the first, which is the best on the whole, the last.
constexpr Payoffs kCycle = {{{0, -1, 0, 2}, {1, 0, -1, 0}, {0, 1, 0, -1}, {-2, 0, 1, 0}}};

class Puppet final : public Mind {
 public:
  explicit Puppet(std::function<Intent(const Sense&)> strings) : strings_(std::move(strings)) {}
  Intent decide(const Sense& sense) override { return strings_(sense); }

 private:
  std::function<Intent(const Sense&)> strings_;
};

/// How far a noiseless human's stick turns in a second, with the rival where `rival_x_m` puts it.
double second_of(const std::function<Intent(const Sense&)>& mind, int fps,
                 const std::function<double(double)>& rival_x_m, double skill = 1) {
  const HumanLimits limits{
      .aim_noise_deg = 0, .range_noise_m = 0, .faster_way = FasterWay::anticlockwise};
  const auto bot = make_human(std::make_unique<Puppet>(mind), limits.at_skill(skill), {0, "thumb"});
  std::vector<double> observations(DuelView::observations().size());
  std::array<double, 4> actions{};
  double turned_rad = 0;
  for (int frame = 0; frame <= fps; ++frame) {
    const double at_s = frame / static_cast<double>(fps);
    DuelView{.rival = {.position_m = {rival_x_m(at_s), 0}}}.write(observations);
    bot->act(at_s, observations, actions);
    turned_rad += wrapped(std::atan2(actions[3], actions[2]) - turned_rad);
  }
  return turned_rad;
}

TEST(Humans, TurnTheStickAtTheirThumbsSpeedWhichIsFasterOneWayOnTheScreen) {
  const auto upwards = [](const Sense&) { return Intent{.turn_rad = 100}; };
  const auto on_right = [](double) { return 3.0; };
  for (const int fps : {15, 240}) {
    EXPECT_NEAR(second_of(upwards, fps, on_right), 16, 1e-6);
    EXPECT_NEAR(second_of(upwards, fps, on_right, 0.5), 8, 1e-6);
    EXPECT_NEAR(second_of(upwards, fps, [](double) { return -3.0; }), -16 * 0.85, 1e-6);
  }
}

TEST(Humans, SeeTheRivalAReactionTimeLate) {
  for (const double skill : {0.5, 1.0}) {
    double noticed_s = 0;
    const auto watch = [&](const Sense& sense) {
      noticed_s = sense.now.distance_m() > 2 ? sense.at_s : noticed_s;
      return Intent{};
    };
    second_of(watch, 1000, [](double at_s) { return at_s < 0.3 ? 3 : 1; }, skill);
    EXPECT_NEAR(noticed_s, 0.3 + 0.2 / skill, 0.002);
  }
}

TEST(Readers, EachLevelCountersTheOneBelow) {
  const auto after_a_rut = [](int level) {
    Reader reader(level, kCycle);
    for (int exchange = 0; exchange < 5; ++exchange) {
      reader.learn({.own = DuelMove::thrust, .rival = DuelMove::block});
    }
    return reader.choose();
  };
  EXPECT_EQ(after_a_rut(0), DuelMove::spin);
  EXPECT_EQ(after_a_rut(1), DuelMove::swing) << "counters the rival's block";
  EXPECT_EQ(after_a_rut(2), DuelMove::block) << "counters the spin that counters its own thrust";
  EXPECT_EQ(after_a_rut(3), DuelMove::spin) << "counters the thrust that counters level 1";
}

TEST(Readers, LearnWhetherARivalShiftsAfterALoss) {
  Habits shifty;
  Habits stubborn;
  for (int exchange = 0; exchange < 10; ++exchange) {
    shifty.learn(exchange % 2 == 0 ? DuelMove::spin : DuelMove::thrust, true);
    stubborn.learn(DuelMove::thrust, true);
  }
  EXPECT_GT(shifty.expect()[0], 0.7);
  EXPECT_LT(shifty.expect()[3], 0.1);
  EXPECT_GT(stubborn.expect()[3], 0.9);
}

}  // namespace
}  // namespace feelbench::sword
