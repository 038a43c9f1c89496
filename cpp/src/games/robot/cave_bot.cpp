#include "games/robot/cave_bot.hpp"

#include <algorithm>
#include <cmath>

#include "games/robot/cave_view.hpp"

namespace feelbench::robot {
namespace {

class CaveBot final : public Bot {
 public:
  CaveBot(const HookTuning& hook, double gravity_m_s2)
      : reach_m_(0.92 * hook.range_m), hook_m_s_(hook.hook_m_s), gravity_m_s2_(gravity_m_s2) {}

  void act(double at_s, std::span<const double> observations, std::span<double> actions) override {
    const CaveView view = CaveView::read(observations);
    hands_ = {.fires = view.flying != 0, .aim = hands_.aim};
    may_fire_ = actions[kFire] == 0;
    moved_at_s_ =
        view.grounded == 0 || std::abs(view.velocity_m_s.x) > kStillMS ? at_s : moved_at_s_;
    if (view.grounded != 0) {
      run(at_s, view, observations[CaveView::kObservations]);
    } else if (view.held != 0) {
      swing(view);
    } else {
      fly(view);
    }
    actions[character::Character::kMove] = hands_.move;
    actions[character::Character::kJump] = at_s < jump_until_s_ ? 1 : 0;
    actions[character::Character::kMoveY] = hands_.reel;
    actions[kAimX] = hands_.aim.x;
    actions[kAimY] = hands_.aim.y;
    actions[kFire] = hands_.fires ? 1 : 0;
  }

 private:
  struct Hands {
    double move = 1;
    double reel = 0;
    bool fires = false;
    Vec2 aim;
  };

  static constexpr double kHalfHeightM = Cave::kPlayerM.y / 2;
  static constexpr double kBrakingS = 0.15;
  static constexpr double kStillMS = 0.1;
  static constexpr double kRunOutM = 2;  ///< The room that it wants for stopping on a ledge.

  void run(double at_s, const CaveView& view, double ahead_m) {
    constexpr double kTakeOffM = 0.4;
    constexpr double kLongestJumpM = 3.5;
    constexpr double kObstacleM = 1.6;
    constexpr double kPressS = 0.4;
    constexpr double kHopMS = 4;  // Any faster, and a hop over a crate would leave the ledge.
    const auto& [own, next] = view.ledges;
    const bool is_at_edge = own.to_m < kTakeOffM;
    const bool can_cross = next.from_m - own.to_m < kLongestJumpM || hold_ahead(view, 1) != nullptr;
    const double onward_m_s = std::max(0.0, view.velocity_m_s.x);
    // A low step is under its ray, and shows only by stopping it.
    const bool is_blocked = at_s > moved_at_s_ + kPressS;
    if (!can_cross && own.to_m < 2 * kTakeOffM + onward_m_s * kBrakingS) {
      hands_.move = own.to_m < kTakeOffM ? -0.5 : 0;
      moved_at_s_ = at_s;
    } else if ((is_at_edge || is_blocked || (ahead_m < kObstacleM && onward_m_s < kHopMS)) &&
               at_s > jump_until_s_ + kPressS / 4) {
      jump_until_s_ = at_s + kPressS;
    } else if (ahead_m < kObstacleM && onward_m_s >= kHopMS) {
      hands_.move = 0;
    }
  }

  void fly(const CaveView& view) {
    constexpr double kSlowestMS = 2.5;
    const CaveView::Hold* hold = hold_ahead(view, -3);
    if (const CaveView::Ledge& ledge = view.ledges[0]; ledge.to_m > 0) {
      const bool is_long = touchdown_m(view, ledge) > ledge.to_m - kRunOutM;
      const bool could_stop = landing(view) != nullptr || hold == nullptr;
      hands_.move = is_long && could_stop && view.velocity_m_s.x > kSlowestMS ? -1 : 1;
    }
    if (landing(view) == nullptr && hold != nullptr && may_fire_) {
      // Half of the lead, since a conveyor's speed is no reason to aim past its end.
      const Vec2 aim_m = hold->at_m + hold->velocity_m_s * (length(hold->at_m) / hook_m_s_ / 2);
      hands_.aim = aim_m / length(aim_m);
      hands_.fires = true;
    }
  }

  void swing(const CaveView& view) {
    constexpr double kOverLedgeM = 1.5;
    constexpr double kShortestM = 2.5;
    constexpr double kFurtherM = 3;
    const CaveView::Ledge& ledge = view.ledges[view.ledges[0].from_m < 0 ? 1 : 0];
    const double radius_m = length(view.pivot_m);
    const double wanted_m = std::max(kShortestM, view.pivot_m.y - ledge.top_m - kOverLedgeM);
    hands_.reel = std::clamp(2 * (radius_m - wanted_m), -1.0, 1.0);
    hands_.move = view.velocity_m_s.x < -0.2 ? -1 : 1;
    hands_.move *= view.pivot_m.y > radius_m / 4 ? 1 : 0;
    const bool is_past_pivot = view.pivot_m.x < 0 && view.velocity_m_s.x > 0;
    const bool can_go_on = is_past_pivot && hold_ahead(view, view.pivot_m.x + kFurtherM) != nullptr;
    hands_.fires = !can_go_on && (view.velocity_m_s.x < 0 || landing(view) == nullptr);
  }

  /// The ledge that it would come down on, were it to fall freely.
  [[nodiscard]] const CaveView::Ledge* landing(const CaveView& view) const {
    constexpr double kSpareM = 0.25;
    const Vec2 velocity_m_s = view.velocity_m_s;
    for (const CaveView::Ledge& ledge : view.ledges) {
      const double gap_m = std::max(0.0, ledge.from_m);
      if (touchdown_m(view, ledge) + velocity_m_s.x * kBrakingS > ledge.to_m ||
          (gap_m > 0 && velocity_m_s.x <= 0)) {
        continue;
      }
      const double time_s = gap_m > 0 ? gap_m / velocity_m_s.x : 0;
      const double rise_m = (velocity_m_s.y - gravity_m_s2_ * time_s / 2) * time_s;
      if (rise_m - kHalfHeightM > ledge.top_m + (gap_m > 0 ? kSpareM : -kSpareM)) {
        return &ledge;
      }
    }
    return nullptr;
  }

  /// How far on it would be as it fell past the height of a ledge.
  [[nodiscard]] double touchdown_m(const CaveView& view, const CaveView::Ledge& ledge) const {
    const auto [onward_m_s, up_m_s] = view.velocity_m_s;
    const double down_m2_s2 = up_m_s * up_m_s - 2 * gravity_m_s2_ * (ledge.top_m + kHalfHeightM);
    return onward_m_s * (up_m_s + std::sqrt(std::max(0.0, down_m2_s2))) / gravity_m_s2_;
  }

  /// The furthest that is above it, within reach, and beyond a place.
  [[nodiscard]] const CaveView::Hold* hold_ahead(const CaveView& view, double beyond_m) const {
    constexpr double kLowestM = 1.5;
    const CaveView::Hold* best = nullptr;
    for (const CaveView::Hold& hold : view.holds) {
      const bool is_crate = std::ranges::any_of(view.ledges, [&](const CaveView::Ledge& it) {
        return hold.at_m.x > it.from_m && hold.at_m.x < it.to_m &&
               hold.at_m.y < it.top_m + kLowestM;
      });
      if (!is_crate && hold.at_m.y > kLowestM &&
          hold.at_m.x > (best != nullptr ? best->at_m.x : beyond_m) &&
          length(hold.at_m) < reach_m_) {
        best = &hold;
      }
    }
    return best;
  }

  double reach_m_;
  double hook_m_s_;
  double gravity_m_s2_;
  Hands hands_;
  bool may_fire_ = true;
  double jump_until_s_ = -1;
  double moved_at_s_ = 0;  ///< Or chose to wait.
};

}  // namespace

std::unique_ptr<Bot> make_cave_bot(const HookTuning& hook, double gravity_m_s2) {
  return std::make_unique<CaveBot>(hook, gravity_m_s2);
}

}  // namespace feelbench::robot
