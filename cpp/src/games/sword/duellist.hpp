#pragma once

#include <optional>

#include "games/character/character.hpp"
#include "games/sword/combat.hpp"
#include "games/sword/duel_view.hpp"
#include "games/sword/sword.hpp"

namespace feelbench::sword {

struct DuellistTuning {
  static constexpr int kFullDamage = 3;

  int health = 12;
  double full_hit_m_s = 12;
  double recovery_s = 0.5;
  SwordTuning sword;
  character::CharacterTuning character;
  character::AgilityTuning agility;
  std::optional<CombatTuning> combat;  ///< A match's. A duel has none.

  static void declare(Schema<DuellistTuning>& schema);

  /// A point for each whole third of a full hit's speed.
  [[nodiscard]] int damage_at(double closing_m_s) const;
};

/// A blade's hit on a body.
struct Blow {
  int damage = 0;
  Vec2 point_m;
  Vec2 velocity_m_s;  ///< Of the blade at that point, against the body.
};

/// A character with a sword and health. Its blade passes through its own body.
class Duellist {
 public:
  /// Character's, then Sword's. In a match it has `move_y` too.
  static std::vector<Action> actions(bool is_match = false);

  /// Stands it there, with its sword upright. `seat` is 0 or 1.
  Duellist(World& world, const DuellistTuning& tuning, std::size_t seat, Vec2 feet_m);

  [[nodiscard]] double max_step_s(const Step& step) const;
  [[nodiscard]] Mover blade_mover(const Step& step) const;
  [[nodiscard]] Mover body_mover(const Step& step) const;
  [[nodiscard]] Heading blade_heading(const Step& step, double dt_s) const;
  /// Takes what body_mover() gave.
  [[nodiscard]] Heading body_heading(const Mover& mover) const;

  void before_step(const Step& step);
  /// What the rival's blade did to it in the step. Ask before either has had its after_step().
  [[nodiscard]] std::optional<Blow> blow_from(const Duellist& rival) const;
  void after_step(const Step& step);

  /// Loses health, and is safe for a while. In a duel the rival's blade then passes through it.
  void take(const Blow& blow, const Duellist& rival);
  /// Its blade has wounded, and cannot again in the same swing.
  void spend_swing();
  /// Becomes solid to that blade again, once the time is up and the blade is clear.
  void recover(const Duellist& rival, bool blades_touch);

  /// Takes its body out of the world, and drops its sword. It then takes no more steps.
  void fall(Duellist& rival);

  [[nodiscard]] const character::Character& character() const { return character_; }
  [[nodiscard]] const Sword& sword() const { return sword_; }
  [[nodiscard]] Bar body() const;
  /// Of the body, anticlockwise. A capsule's has eight corners.
  [[nodiscard]] std::vector<Vec2> outline_m() const;
  [[nodiscard]] const character::Build& build() const { return build_; }
  [[nodiscard]] double stun_s() const { return stun_s_; }
  [[nodiscard]] int health() const { return health_; }
  [[nodiscard]] bool can_be_hit() const { return can_be_hit_; }
  [[nodiscard]] DuellistView view() const;

 private:
  [[nodiscard]] SeatInput input(const Step& step) const;
  [[nodiscard]] Grip grip(const Step& step) const;
  void recoil_from(Vec2 force_n, double dt_s);
  void brace_hilt(const MatchArena& arena, double dt_s);
  void follow_swing(const Step& step);
  void set_can_be_hit(bool can);

  World& world_;
  DuellistTuning tuning_;
  std::size_t seat_;
  character::Build build_;
  character::Character character_;
  BodyState state_;
  Sword sword_;
  int health_;
  double safe_s_ = 0;
  bool can_be_hit_ = true;
  bool is_pinned_ = false;  ///< Something is forcing its hilt into the scenery.
  double stun_s_ = 0;
  Vec2 stick_{0, 1};
  std::optional<BodyState> spent_at_;  ///< The blade as it wounded, until that swing is over.
  double pressed_until_s_ = 0;         ///< When the blade last pushed on anything.
};

}  // namespace feelbench::sword
