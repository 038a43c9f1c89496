#include "games/robot/cave_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace feelbench::robot {
namespace {

constexpr double kSightM = 40;
constexpr double kHoldSightM = 12;
constexpr double kNarrowestLedgeM = 2;

/// Keeps the few items of least rank, in order.
template <class Item, std::size_t Count>
class Shortlist {
 public:
  explicit Shortlist(std::array<Item, Count>& items) : items_(items) {
    ranks_.fill(std::numeric_limits<double>::infinity());
  }

  void offer(Item item, double rank) {
    for (std::size_t place = 0; place < Count; ++place) {
      if (rank < ranks_[place]) {
        std::swap(rank, ranks_[place]);
        std::swap(item, items_[place]);
      }
    }
  }

 private:
  std::array<Item, Count>& items_;
  std::array<double, Count> ranks_{};
};

/// A little inside the rock, where it is nearest to a point.
CaveView::Hold hold_on(const Rocks& rocks, std::size_t rock, Vec2 near_m) {
  constexpr double kInsideM = 0.4;
  const Vec2 edge_m = rocks.solids()[rock].nearest_to(near_m).at_m;
  const Vec2 inwards_m = rocks.state(rock).position_m - edge_m;
  return {edge_m + inwards_m * std::min(1.0, kInsideM / length(inwards_m)),
          rocks.velocity_at(rock, edge_m) + rocks.belt_m_s(rock, edge_m)};
}

}  // namespace

std::vector<Observation> CaveView::observations() {
  std::vector<Observation> all = {
      {"x_m", "m", "Position of the player's middle"},
      {"y_m", "m", "Its height"},
      {"vx_m_s", "m/s", "Its speed to the right"},
      {"vy_m_s", "m/s", "Its speed upwards"},
      {"grounded", "", "1 if it could jump"},
      {"flying", "", "1 while the hook is on its way"},
      {"held", "", "1 while the hook has hold"},
      {"pivot_x_m", "m", "From the player to the nearest bend or the hook; 0 if it is stowed"},
      {"pivot_y_m", "m", "The same, upwards"},
      {"rope_m", "m", "The rope's rest length, while the hook has hold"},
      {"tension_n", "N", "In the last step"}};
  for (const auto& [name, which] : {std::pair{"ledge", "the first ledge that is not all behind"},
                                    std::pair{"next_ledge", "the one after it"}}) {
    all.insert(all.end(),
               {{fmt::format("{}_from_m", name), "m",
                 fmt::format("From the player to the start of {}; 0 with none in 40 m", which)},
                {fmt::format("{}_to_m", name), "m", "To its end"},
                {fmt::format("{}_top_m", name), "m", "Up to its top"}});
  }
  for (std::size_t hold = 0; hold < CaveView().holds.size(); ++hold) {
    all.insert(all.end(),
               {{fmt::format("hold_{}_x_m", hold), "m",
                 hold == 0 ? "From the player to the hold that is nearest to 4 m ahead and 4 m up"
                           : "To the next nearest; 0 with none in 12 m"},
                {fmt::format("hold_{}_y_m", hold), "m", "The same, upwards"},
                {fmt::format("hold_{}_vx_m_s", hold), "m/s", "How fast it would carry a hook"},
                {fmt::format("hold_{}_vy_m_s", hold), "m/s", "The same, upwards"}});
  }
  return all;
}

CaveView CaveView::of(const BodyState& player, bool is_grounded, const Hook& hook,
                      const Rocks& rocks) {
  constexpr Vec2 kAheadM{4, 4};
  const Vec2 own_m = player.position_m;
  const RopePath* path = hook.path();
  CaveView view{.position_m = own_m,
                .velocity_m_s = player.velocity_m_s,
                .grounded = is_grounded ? 1.0 : 0.0,
                .flying = path != nullptr && !hook.held() ? 1.0 : 0.0,
                .held = hook.held() ? 1.0 : 0.0,
                .pivot_m = path != nullptr ? path->pivot_m(RopePath::kPlayer) - own_m : Vec2{},
                .rope_m = hook.rest_m(),
                .tension_n = hook.tension_n()};
  Shortlist ledges(view.ledges);
  Shortlist holds(view.holds);
  const Bounds sight{own_m - Vec2{kHoldSightM, kHoldSightM},
                     own_m + Vec2{kHoldSightM, kHoldSightM}};
  for (std::size_t rock = 0; rock < rocks.size(); ++rock) {
    const Vec2 low_m = rocks.bounds(rock).low_m - own_m;
    const Vec2 high_m = rocks.bounds(rock).high_m - own_m;
    if (low_m.y < 0 && high_m.x - low_m.x >= kNarrowestLedgeM && rocks.rock(rock).mass_kg == 0) {
      // A ledge holds the player until its back has passed. A wall is behind once its middle has.
      const double behind_m = high_m.y < 0 ? -Cave::kPlayerM.x * 0.6 : 0;
      if (high_m.x > behind_m && low_m.x < kSightM) {
        ledges.offer({low_m.x, high_m.x, high_m.y}, low_m.x);
      }
    } else if (sight.meets(rocks.bounds(rock))) {
      Hold hold = hold_on(rocks, rock, own_m + Vec2{kAheadM.x, 0});
      hold.at_m = hold.at_m - own_m;
      if (length(hold.at_m) < kHoldSightM) {
        holds.offer(hold, length(hold.at_m - kAheadM));
      }
    }
  }
  return view;
}

void CaveView::write(std::span<double> values) const {
  std::ranges::copy(std::bit_cast<std::array<double, kObservations>>(*this), values.begin());
}

CaveView CaveView::read(std::span<const double> values) {
  std::array<double, kObservations> own{};
  std::ranges::copy(values.first(kObservations), own.begin());
  return std::bit_cast<CaveView>(own);
}

}  // namespace feelbench::robot
