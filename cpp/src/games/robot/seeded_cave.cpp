#include <algorithm>
#include <array>
#include <cmath>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "games/robot/cave.hpp"

namespace feelbench::robot {
namespace {

constexpr double kRoofM = 13;
constexpr double kPitM = -7;
constexpr double kHighestLedgeM = 1.5;

Rock block(Vec2 low_m, Vec2 high_m) {
  return {{{low_m, {high_m.x, low_m.y}, high_m, {low_m.x, high_m.y}}, {0, 0, 0, 0}}};
}

/// Digs from left to right. Each kind of chasm comes once before any comes again.
class Digger {
 public:
  Digger(const CavePlan& plan, std::uint64_t seed) : random_(seed, "cave") {
    std::array kinds = {&Digger::pegs, &Digger::conveyor, &Digger::shuttle, &Digger::weights,
                        &Digger::lifts};
    cave_.rocks.push_back(block({-20, kPitM}, {-4, kRoofM + 1}));
    ledge(-5, 6);
    for (int chasm = 0; chasm < plan.chasms; ++chasm) {
      const std::size_t turn = chasm % kinds.size();
      std::swap(kinds.at(turn), kinds.at(turn + random_.below(kinds.size() - turn)));
      hardness_ = plan.difficulty * (1 + (chasm + 1.0) / plan.chasms) / 2;
      const double width_m = (this->*kinds.at(turn))();
      if (plan.roofed) {
        stalactite(edge_m_.x + width_m * random_.between(0.2, 0.8));
      }
      edge_m_.y = std::clamp(edge_m_.y + random_.between(-1, 1), -kHighestLedgeM, kHighestLedgeM);
      const double from_m = edge_m_.x + width_m;
      ledge(from_m, from_m + harder(9, 5) + random_.between(0, 1.5));
      furnish_ledge(from_m);
    }
    cave_.finish_x_m = edge_m_.x - 1.5;
    cave_.rocks.push_back(block({edge_m_.x - 0.1, kPitM}, {edge_m_.x + 20, kRoofM + 1}));
    if (plan.roofed) {
      cave_.rocks.push_back(block({-21, kRoofM}, {edge_m_.x + 21, kRoofM + 8}));
    }
  }

  [[nodiscard]] Cave take() { return std::move(cave_); }

 private:
  [[nodiscard]] double harder(double easiest, double hardest) const {
    return std::lerp(easiest, hardest, hardness_);
  }

  void ledge(double from_m, double to_m) {
    edge_m_.x = to_m;
    cave_.rocks.push_back(block({from_m, kPitM}, edge_m_));
  }

  /// With a crate, a belt that runs against the player, or nothing.
  void furnish_ledge(double from_m) {
    constexpr std::size_t kTop = 2;
    constexpr double kCrateM = 0.9;
    if (const std::uint64_t choice = random_.below(3); choice == 0) {
      cave_.rocks.back().solid.belt_m_s[kTop] = harder(1, 3);
    } else if (choice == 1) {
      const Vec2 low_m{std::lerp(from_m, edge_m_.x, 0.4), edge_m_.y};
      cave_.rocks.emplace_back(block(low_m, low_m + Vec2{kCrateM, kCrateM})).mass_kg = 40;
    }
  }

  void stalactite(double x_m) {
    const double half_m = random_.between(0.7, 1.4);
    const Vec2 tip_m{x_m + random_.between(-0.3, 0.3), kRoofM - random_.between(1.5, 3)};
    cave_.rocks.push_back(
        {{{tip_m, {x_m + half_m, kRoofM + 0.5}, {x_m - half_m, kRoofM + 0.5}}, {0, 0, 0}}});
  }

  Rock& peg(Vec2 middle_m) {
    const auto corners = static_cast<int>(3 + random_.below(4));
    const double radius_m = harder(0.8, 0.45) * random_.between(0.9, 1.2);
    const double first_rad = random_.between(0, kTurnRad);
    Solid solid{{}, std::vector<double>(corners)};
    for (int corner = 0; corner < corners; ++corner) {
      solid.corners_m.push_back(middle_m +
                                heading(first_rad + kTurnRad * corner / corners) * radius_m);
    }
    return cave_.rocks.emplace_back(Rock{std::move(solid)});
  }

  /// Each of these hangs things over a chasm, and returns its width.
  template <class Hang>
  double row(int count, Hang hang) {
    constexpr double kFirstM = 4;
    double x_m = kFirstM;
    for (int i = 0; i < count; ++i) {
      x_m += i == 0 ? 0 : harder(5, 9) * random_.between(0.9, 1.1);
      hang(edge_m_ + Vec2{x_m, random_.between(5.2, 6.4)});
    }
    return x_m + harder(3.5, 6);
  }

  double pegs() {
    return row(static_cast<int>(2 + random_.below(2)), [&](Vec2 at_m) {
      peg(at_m);
      if (random_.unit() < harder(0.1, 0.8)) {  // In the way of the swing.
        peg(at_m + Vec2{random_.between(1.3, 2), -random_.between(1.3, 2)});
      }
    });
  }

  double weights() {
    return row(2, [&](Vec2 at_m) {
      Rock& weight = peg(at_m);
      weight.mass_kg = harder(400, 100);
      weight.hung_from_m = {at_m.x, kRoofM};
    });
  }

  double lifts() {
    return row(2, [&](Vec2 at_m) {
      Rock& lift = cave_.rocks.emplace_back(block(at_m - Vec2{0.8, 0.8}, at_m + Vec2{0.8, -0.3}));
      lift.travel_m = {0, harder(1.5, 3)};
      lift.period_s = random_.between(3, 5);
    });
  }

  double conveyor() {
    const Vec2 from_m = edge_m_ + Vec2{3, random_.between(5, 6)};
    const Vec2 to_m = from_m + Vec2{random_.between(9, 13), random_.between(-0.5, 1)};
    const Vec2 thick_m{0, 0.6};
    const std::vector<double> speeds_m_s(4, harder(2.5, 4.5));
    cave_.rocks.push_back({{{from_m, to_m, to_m + thick_m, from_m + thick_m}, speeds_m_s}});
    return to_m.x - edge_m_.x + harder(2, 5);
  }

  double shuttle() {
    const Vec2 low_m = edge_m_ + Vec2{2.5, random_.between(5, 6)};
    Rock& platform = cave_.rocks.emplace_back(block(low_m, low_m + Vec2{harder(3, 1.5), 0.5}));
    platform.travel_m = {random_.between(9, 12), random_.between(-0.5, 1)};
    platform.period_s = random_.between(6, 8);
    return 4 + platform.travel_m.x + harder(3, 5.5);
  }

  Random random_;
  Cave cave_;
  Vec2 edge_m_;  ///< The far end of the latest ledge.
  double hardness_ = 0;
};

}  // namespace

void CavePlan::declare(Schema<CavePlan>& schema) {
  schema.add("chasms", &CavePlan::chasms,
             {.min = 1, .max = 30, .help = "seeded: how many. Allow 10 s of duration_s for each"});
  schema.add("difficulty", &CavePlan::difficulty,
             {.max = 1, .help = "seeded: wider chasms and smaller holds, and more so further on"});
  schema.add(
      "roofed", &CavePlan::roofed,
      {.help = "seeded: whether it has a roof, along which a player can swing past every hold"});
}

Cave seeded_cave(const CavePlan& plan, std::uint64_t seed) { return Digger(plan, seed).take(); }

}  // namespace feelbench::robot
