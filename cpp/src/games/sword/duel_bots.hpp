#pragma once

#include <cstdint>
#include <memory>

#include "games/sword/moves.hpp"

namespace feelbench::sword {

/// The first four each make one DuelMove. The next three pick one for every exchange.
enum class DuelBot : std::uint8_t {
  spinner,
  blocker,
  swinger,
  thruster,
  random,
  win_stay_lose_shift,
  reader,
  idle,
};

struct DuelBots {
  DuelBot left = DuelBot::swinger;
  DuelBot right = DuelBot::swinger;
  double skill = 1;
  double right_skill_ratio = 1;
  int yomi_level = 1;
  int right_yomi_level = -1;
  HumanLimits limits;

  static void declare(Schema<DuelBots>& schema);

  /// Null for an idle seat.
  [[nodiscard]] std::unique_ptr<Bot> make(std::size_t seat, const Tactics& tactics, Reach reach,
                                          std::uint64_t seed) const;
};

}  // namespace feelbench::sword
