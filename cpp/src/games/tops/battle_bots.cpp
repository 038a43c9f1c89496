#include "games/tops/battle_bots.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <string>

#include "feelbench/random.hpp"

namespace feelbench::tops {
namespace {

/// The observations that follow TopState's.
constexpr std::size_t kBattleObservations = 7;

Vec2 stick_towards(Vec2 way) { return length(way) > 0 ? way / length(way) : Vec2{}; }

void steer(Vec2 stick, std::span<double> actions) {
  actions[Top::kSteerX] = stick.x;
  actions[Top::kSteerY] = stick.y;
}

class Chaser final : public Bot {
 public:
  explicit Chaser(bool avoids_holes) : avoids_holes_(avoids_holes) {}

  void act(double /*at_s*/, std::span<const double> observations,
           std::span<double> actions) override {
    const BattleView view = BattleView::read(observations);
    if (avoids_holes_ && view.danger != Vec2{}) {
      steer(stick_towards(-view.danger), actions);
    } else {
      steer(chase(view.rival_m, view.rival_m_s - view.own.velocity_m_s), actions);
    }
  }

 private:
  bool avoids_holes_;
};

class Wanderer final : public Bot {
 public:
  explicit Wanderer(Random random) : random_(random) {}

  void act(double at_s, std::span<const double> /*observations*/,
           std::span<double> actions) override {
    constexpr double kWhimS = 0.5;
    constexpr double kJumpShare = 0.1;
    // Whims keep to the clock, so that a seed gives the same ones at every frame rate.
    for (; whims_ * kWhimS <= at_s; ++whims_) {
      steer(stick_towards(rotated({1, 0}, random_.between(0, 2 * std::numbers::pi))), actions);
      actions[Top::kJump] = random_.unit() < kJumpShare ? 1 : 0;
    }
  }

 private:
  Random random_;
  int whims_ = 0;
};

}  // namespace

Vec2 chase(Vec2 apart_m, Vec2 parting_m_s) {
  // Aiming where the rival will be against its own drift keeps it from circling its prey.
  constexpr double kLeadS = 0.2;
  const Vec2 prey_m = apart_m + parting_m_s * kLeadS;
  const bool is_about_to_hit = dot(prey_m, apart_m) < 0;
  return stick_towards(is_about_to_hit ? apart_m : prey_m);
}

std::vector<Observation> BattleView::observations() {
  std::vector<Observation> all = TopState::observations();
  all.insert(all.end(), {{"spin_rad_s", "rad/s", "Spin that is left; 0 once it is out"},
                         {"rival_x_m", "m", "To the nearest other top"},
                         {"rival_y_m", "m", "The same, up the map"},
                         {"rival_vx_m_s", "m/s", "That top's speed along x"},
                         {"rival_vy_m_s", "m/s", "Its speed along y"},
                         {"danger_x", "", "Towards holes near where it is heading; 0 if none"},
                         {"danger_y", "", "The same, up the map"}});
  return all;
}

void BattleView::write(std::span<double> values) const {
  const std::array<double, kBattleObservations> rest = {
      spin_rad_s, rival_m.x, rival_m.y, rival_m_s.x, rival_m_s.y, danger.x, danger.y};
  std::ranges::copy(rest, own.observe(values).begin());
}

BattleView BattleView::read(std::span<const double> values) {
  const std::span<const double> rest = values.last(kBattleObservations);
  return {{{values[0], values[1]}, {values[3], values[4]}, values[2], values[5], values[6] != 0},
          rest[0],
          {rest[1], rest[2]},
          {rest[3], rest[4]},
          {rest[5], rest[6]}};
}

std::unique_ptr<Bot> make_battle_bot(BattleBot kind, std::size_t seat, std::uint64_t seed) {
  if (kind == BattleBot::mixed) {
    kind = static_cast<BattleBot>(seat % 3);
  }
  if (kind == BattleBot::idle) {
    return nullptr;
  }
  if (kind == BattleBot::random) {
    return std::make_unique<Wanderer>(Random(seed, "bot " + std::to_string(seat)));
  }
  return std::make_unique<Chaser>(kind == BattleBot::avoid_edge);
}

}  // namespace feelbench::tops
