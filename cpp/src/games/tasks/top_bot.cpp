#include "games/tasks/top_bot.hpp"

#include <algorithm>
#include <optional>

#include "games/tops/battle_bots.hpp"
#include "games/tops/compass.hpp"

namespace feelbench::tasks {
namespace {

// CMA-ES found the numbers in this file, against a chaser. They are not the game's own.
constexpr double kForecastStepS = 0.04;
constexpr int kForecastSteps = 29;
constexpr double kTouchM = 0.89;

struct TopPlan {
  std::optional<Vec2> first_way;  ///< Before it turns on the rival.
  double for_s = 0;
};

/// A top in a smooth bowl.
struct Slider {
  Vec2 at_m;
  Vec2 velocity_m_s;

  [[nodiscard]] Vec2 chase(const Slider& prey) const {
    return tops::chase(prey.at_m - at_m, prey.velocity_m_s - velocity_m_s);
  }

  /// Towards the other.
  [[nodiscard]] double closing_m_s(const Slider& other) const {
    return dot(velocity_m_s, other.at_m - at_m) / length(other.at_m - at_m);
  }

  void slide(Vec2 stick) {
    constexpr double kDriveMS2 = 9.5;
    constexpr double kBowlPerS2 = 1.2;
    constexpr double kDragPerS = 0.15;
    const Vec2 gain_m_s2 = stick * kDriveMS2 - at_m * kBowlPerS2 - velocity_m_s * kDragPerS;
    velocity_m_s = velocity_m_s + gain_m_s2 * kForecastStepS;
    at_m = at_m + velocity_m_s * kForecastStepS;
  }
};

/// Bounces the two if they meet. It is worth more the more that the first ran into the second.
double worth_of_clash(Slider& own, Slider& rival) {
  constexpr double kKickShare = 0.95;
  constexpr double kCaution = 2.33;
  const Vec2 apart_m = rival.at_m - own.at_m;
  if (length(apart_m) > kTouchM || dot(apart_m, own.velocity_m_s - rival.velocity_m_s) <= 0) {
    return 0;
  }
  const double own_m_s = own.closing_m_s(rival);
  const double its_m_s = rival.closing_m_s(own);
  const double kick_m_s = kKickShare * (own_m_s + its_m_s);
  const double own_share = std::clamp(its_m_s / (own_m_s + its_m_s), 0.0, 1.0);
  own.velocity_m_s = own.velocity_m_s - apart_m * (kick_m_s / length(apart_m));
  rival.velocity_m_s = rival.velocity_m_s + apart_m * (kick_m_s / length(apart_m));
  return kick_m_s * (1 - own_share - own_share * kCaution);
}

double worth_of(const TopPlan& plan, Slider own, Slider rival) {
  constexpr double kSafeM = 6.1;
  constexpr double kFearPerM = 1.65;
  double worth = 0;
  for (int step = 0; step < kForecastSteps; ++step) {
    const Vec2 its_stick = rival.chase(own);
    const bool is_early = step * kForecastStepS < plan.for_s;
    own.slide(plan.first_way && is_early ? *plan.first_way : own.chase(rival));
    rival.slide(its_stick);
    worth += worth_of_clash(own, rival) - std::max(0.0, length(own.at_m) - kSafeM) * kFearPerM;
  }
  return worth;
}

Vec2 best_stick(const Slider& own, const Slider& rival) {
  constexpr double kShortFeintS = 0.38;
  constexpr double kLongFeintS = 0.49;
  Vec2 best = own.chase(rival);
  double most = worth_of({}, own, rival);
  for (const Vec2 way : tops::kCompass) {
    for (const double for_s : {kShortFeintS, kLongFeintS}) {
      if (const double worth = worth_of({way, for_s}, own, rival); worth > most) {
        most = worth;
        best = way;
      }
    }
  }
  return best;
}

/// Whether the rival is about to run into it harder than it would run into the rival.
bool is_outrun(const Slider& own, const Slider& rival) {
  constexpr double kMarginMS = 0.65;
  constexpr double kWarningS = 0.4;
  const double own_m_s = own.closing_m_s(rival);
  const double its_m_s = rival.closing_m_s(own);
  return its_m_s > own_m_s + kMarginMS &&
         length(rival.at_m - own.at_m) < kTouchM + (own_m_s + its_m_s) * kWarningS;
}

class TopBot final : public Bot {
 public:
  explicit TopBot(TopStyle style) : style_(style) {}

  void act(double at_s, std::span<const double> readings, std::span<double> actions) override {
    const auto view = tops::BattleView::read(readings.first(tops::BattleView::kObservations));
    const Slider own{view.own.position_m, view.own.velocity_m_s};
    const Slider rival{own.at_m + view.rival_m, view.rival_m_s};
    if (!style_.plans_every_s) {
      stick_ = own.chase(rival);
    } else if (at_s >= next_plan_s_) {
      stick_ = best_stick(own, rival);
      next_plan_s_ += *style_.plans_every_s;
    }
    const bool can_jump = style_.dodges && view.own.grounded && actions[tops::Top::kJump] == 0;
    actions[tops::Top::kSteerX] = stick_.x;
    actions[tops::Top::kSteerY] = stick_.y;
    actions[tops::Top::kJump] = can_jump && is_outrun(own, rival) ? 1 : 0;
  }

 private:
  TopStyle style_;
  Vec2 stick_;
  double next_plan_s_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_top_bot(TopStyle style) { return std::make_unique<TopBot>(style); }

}  // namespace feelbench::tasks
