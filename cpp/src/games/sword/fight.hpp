#pragma once

#include <array>

#include "games/sword/duel_score.hpp"
#include "games/sword/fight_guard.hpp"
#include "games/sword/overlap.hpp"
#include "games/sword/sword_picture.hpp"

namespace feelbench::sword {

/// Two fighters, and what passes between them: a duel, or one round of a match.
class Fight {
 public:
  Fight(World& world, const DuellistTuning& tuning, const FightGuard& guard,
        const std::array<Vec2, 2>& feet_m, DuelScore& score);

  [[nodiscard]] double max_step_s(const Step& remaining) const;
  void before_step(const Step& step);
  void after_step(const Step& step);

  /// Whether a fighter has no health left. Blades then do no more harm.
  [[nodiscard]] bool is_decided() const { return score_.metrics().outcome != DuelOutcome::timeout; }
  [[nodiscard]] const Duellist& fighter(std::size_t seat) const { return fighters_[seat]; }
  [[nodiscard]] Duellist& fighter(std::size_t seat) { return fighters_[seat]; }
  [[nodiscard]] DuelView view(std::size_t seat) const;
  [[nodiscard]] bool tunnelled() const { return overlap_.tunnelled(); }
  [[nodiscard]] double weight_energy_j() const;

  /// The fighters that have health left, with their swords, and the sparks of the latest blows.
  void draw(double now_s, Canvas& canvas) const;

 private:
  [[nodiscard]] double closing_m_s(const Contact& touch) const;

  World& world_;
  const DuellistTuning& tuning_;
  const FightGuard& guard_;
  DuelScore& score_;
  std::array<Duellist, 2> fighters_;
  OverlapWatch overlap_;
  Sparks sparks_;
  Sparks wound_;
};

}  // namespace feelbench::sword
