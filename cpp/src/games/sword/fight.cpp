#include "games/sword/fight.hpp"

#include <algorithm>

namespace feelbench::sword {

Fight::Fight(World& world, const DuellistTuning& tuning, const FightGuard& guard,
             const std::array<Vec2, 2>& feet_m, DuelScore& score)
    : world_(world),
      tuning_(tuning),
      guard_(guard),
      score_(score),
      fighters_{{{world, tuning, 0, feet_m[0]}, {world, tuning, 1, feet_m[1]}}},
      overlap_(fighters_[0].sword(), fighters_[1].sword()) {}

double Fight::max_step_s(const Step& remaining) const {
  const auto& [left, right] = fighters_;
  return std::min({left.max_step_s(remaining), right.max_step_s(remaining),
                   guard_.max_step_s(fighters_, remaining)});
}

void Fight::before_step(const Step& step) {
  for (Duellist& fighter : fighters_) {
    fighter.before_step(step);
  }
}

void Fight::after_step(const Step& step) {
  auto& [left, right] = fighters_;
  const std::array blows = {left.blow_from(right), right.blow_from(left)};
  const auto touch = contact_between(world_, left.sword().body(), right.sword().body());
  const double touch_m_s = touch ? closing_m_s(*touch) : 0;
  for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
    if (blows[seat]) {
      fighters_[1 - seat].spend_swing();
    }
  }
  left.after_step(step);
  right.after_step(step);
  if (is_decided()) {
    return;
  }
  overlap_.after_step(left.sword(), right.sword());
  if (touch) {
    score_.note_touch(step, tuning_.damage_at(touch_m_s) > 0);
    sparks_ = {touch->point_m, step.end_s()};
  }
  for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
    if (const std::optional<Blow>& blow = blows[seat]) {
      fighters_[seat].take(*blow, fighters_[1 - seat]);
      score_.note_blow(step, seat, fighters_[seat], *blow);
      wound_ = {blow->point_m, step.end_s()};
    } else {
      fighters_[seat].recover(fighters_[1 - seat], touch.has_value());
    }
  }
  score_.note_health(step, left.health(), right.health());
}

DuelView Fight::view(std::size_t seat) const {
  return {fighters_[seat].view(), fighters_[1 - seat].view(),
          static_cast<double>(score_.touches())};
}

double Fight::weight_energy_j() const {
  return fighters_[0].sword().weight_energy_j() + fighters_[1].sword().weight_energy_j();
}

void Fight::draw(double now_s, Canvas& canvas) const {
  constexpr Colour kBlood = 0xb3122a;
  for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
    const Duellist& fighter = fighters_[seat];
    canvas.seats.push_back(fighter.body().middle_m);
    if (fighter.health() > 0) {
      draw_fighter(fighter, fighters_[1 - seat].body().middle_m, seat, canvas);
    }
  }
  for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
    if (fighters_[seat].health() > 0) {
      draw_sword(fighters_[seat].sword(), seat, canvas);
    }
  }
  sparks_.draw(now_s, kSteelSparks, canvas);
  wound_.draw(now_s, kBlood, canvas);
}

/// How fast the blades ran into each other.
double Fight::closing_m_s(const Contact& touch) const {
  return dot(fighters_[0].sword().velocity_at(touch.point_m) -
                 fighters_[1].sword().velocity_at(touch.point_m),
             touch.normal);
}

}  // namespace feelbench::sword
