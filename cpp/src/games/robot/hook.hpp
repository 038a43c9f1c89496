#pragma once

#include <optional>

#include "controllers/rope_tension.hpp"
#include "games/robot/belt.hpp"
#include "games/robot/rocks.hpp"

namespace feelbench::robot {

struct HookTuning {
  double range_m = 9;
  double hook_m_s = 45;
  double hold_n = 3e4;
  Wrapping wrapping = Wrapping::swept;
  RopeSpring spring;

  static void declare(Schema<HookTuning>& schema);
};

/// What can take a hook out against the player's will.
enum class Mishap : std::uint8_t {
  none,
  pinch,  ///< Two bodies have closed on the rope, so there is no way between them for it to lie.
  tear,   ///< The tension has passed what the hook holds.
};

/// A hook on a rope, which wraps round every rock, and pulls on those that are loose. The rope is
/// there from the firing on, and the game finds its bends and its tension.
class Hook {
 public:
  Hook(const HookTuning& tuning, const Rocks& rocks, World& world)
      : tuning_(tuning), rocks_(rocks), world_(world) {}

  /// `way` is a unit vector. Nothing comes out of a player that has been crushed into a rock.
  void fire(Vec2 player_m, Vec2 way);
  void let_go();

  /// Flies or is carried, and then pulls. Returns the force on the player, for the caller to apply.
  Vec2 before_step(const RopeEnd& player, double reel, double dt_s);
  /// Follows the rocks, which have had their own after_step(), and the player.
  Mishap after_step(Vec2 player_m);

  /// Null while the hook is stowed.
  [[nodiscard]] const RopePath* path() const { return path_ ? &*path_ : nullptr; }
  /// The rock that it has hold of.
  [[nodiscard]] std::optional<std::size_t> held() const { return held_; }
  [[nodiscard]] double rest_m() const { return rest_m_; }
  [[nodiscard]] double tension_n() const { return tension_n_; }

 private:
  /// What each newton of tension does to a loose rock.
  struct Tug {
    std::size_t rock = 0;
    Vec2 force;
    double torque_m = 0;
  };

  void fly(RopePath& path, double dt_s);
  void take_hold(RopePath& path, std::size_t rock);
  [[nodiscard]] bool is_pinched(const RopePath& path) const;
  RopeGive find_give(const RopePath& path, std::size_t held, double dt_s);

  const HookTuning& tuning_;
  const Rocks& rocks_;
  World& world_;
  std::optional<RopePath> path_;
  Vec2 way_;
  std::optional<std::size_t> held_;
  Vec2 on_rock_m_;  ///< The hook's place on a rock that moves, in that rock's own frame.
  std::optional<Belt> belt_;
  std::vector<Tug> tugs_;
  double rest_m_ = 0;
  double tension_n_ = 0;
};

}  // namespace feelbench::robot
