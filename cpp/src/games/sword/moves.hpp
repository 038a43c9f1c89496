#pragma once

#include <memory>

#include "games/sword/duellist.hpp"
#include "games/sword/human.hpp"
#include "games/sword/tactics.hpp"

namespace feelbench::sword {

/// How far off a blade can touch a rival.
struct Reach {
  double blade_m = 0;  ///< From a fighter's middle to its tip at full stretch.
  double body_m = 0;   ///< From the rival's middle to its front.

  static Reach of(const DuellistTuning& tuning);
};

/// A mind that makes one move, over and over.
std::unique_ptr<Mind> make_move(DuelMove move, const Tactics& tactics, Reach reach, Random random);

}  // namespace feelbench::sword
