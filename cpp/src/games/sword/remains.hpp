#pragma once

#include <vector>

#include "feelbench/canvas.hpp"
#include "games/sword/duel_score.hpp"

namespace feelbench::sword {

/// What is left of a fighter who has been cut down: two halves and a sword, which fall as bodies.
class Remains {
 public:
  /// Takes the place of the fighter's body, as its fall() has left it.
  Remains(World& world, const Duellist& fighter, std::size_t seat, const DuelScore::Cut& cut);

  void draw(Canvas& canvas) const;

 private:
  World* world_;
  const Sword* sword_;
  std::size_t seat_;
  std::vector<BodyId> halves_;
};

}  // namespace feelbench::sword
