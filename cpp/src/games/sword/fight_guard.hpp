#pragma once

#include <array>

#include "games/sword/duellist.hpp"
#include "games/sword/tunnel_guard.hpp"

namespace feelbench::sword {

/// Keeps each fighter's blade from passing through the rival's blade or body.
struct FightGuard {
  TunnelGuard tunnel;
  bool guard_by_direction = true;

  static void declare(Schema<FightGuard>& schema);

  [[nodiscard]] double max_step_s(const std::array<Duellist, 2>& fighters,
                                  const Step& remaining) const;
};

}  // namespace feelbench::sword
