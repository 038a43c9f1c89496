#pragma once

#include <array>
#include <optional>

#include "games/sword/moves.hpp"

namespace feelbench::sword {

/// One round of move against move, as one player saw it.
struct Exchange {
  DuelMove own = DuelMove::spin;
  DuelMove rival = DuelMove::spin;
  double gain = 0;  ///< Damage dealt less damage taken.
};

/// Tells which move the rival is making, from what its sword is seen to do. It can be wrong.
class MoveWatch {
 public:
  void see(const Sense& sense);
  [[nodiscard]] DuelMove guess() const;

 private:
  int looks_ = 0;
  double spin_rad_s_ = 0;  ///< Summed over the looks, as are the others.
  double pointing_ = 0;    ///< 1 for a blade that points this way.
  double hands_m_ = 0;     ///< In front of the body.
};

/// What one player tends to do after each move, when it has lost with it and when it has not.
class Habits {
 public:
  void learn(DuelMove move, bool lost);
  /// In proportion to the chance of each move next.
  [[nodiscard]] PerMove expect() const;

 private:
  struct Situation {
    DuelMove move;
    bool lost;
  };

  std::optional<Situation> last_;
  PerMove made_{};
  /// By whether it had lost.
  std::array<double, 2> stays_{};
  std::array<double, 2> shifts_{};
};

/// Chooses moves by reading the rival, as many counters deep as its level.
///
/// Level 0 makes the move that does best against an even mix. Level 1 counters the rival's habits,
/// level 2 counters a rival at level 1, and level 3 counters one at level 2.
class Reader {
 public:
  Reader(int level, const Payoffs& payoffs) : level_(level), payoffs_(payoffs) {}

  void learn(const Exchange& exchange);
  [[nodiscard]] DuelMove choose() const;

 private:
  [[nodiscard]] DuelMove counter_to(const PerMove& chances) const;

  int level_;
  Payoffs payoffs_;
  Habits own_;
  Habits rival_;
};

}  // namespace feelbench::sword
