#pragma once

#include "feelbench/schema.hpp"
#include "games/sword/mover.hpp"

namespace feelbench::sword {

/// A blade that is touching a body may be knocked off it during the step, and into the other blade.
Mover rebounding(Mover blade, const Mover& body);

/// Shortens steps so that a blade cannot get through anything before the engine has seen it touch.
struct TunnelGuard {
  bool tunnel_guard = true;
  double guard_depth = 0.4;

  static void declare(Schema<TunnelGuard>& schema);

  /// How far a blade may sink into another, and into a body, which is far thicker.
  [[nodiscard]] double blade_depth_m(const Bar& blade) const {
    return guard_depth * 2 * blade.half_m.y;
  }
  [[nodiscard]] double body_depth_m() const;

  /// The longest step in which two blades could do no more than sink `guard_depth` into each other.
  [[nodiscard]] double between_blades_s(const Mover& a, const Mover& b) const;

  /// The same for a blade and an upright body.
  [[nodiscard]] double into_body_s(const Mover& blade, const Mover& body) const;
};

}  // namespace feelbench::sword
