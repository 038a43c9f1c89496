#include "games/sword/tunnel_guard.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench::sword {
namespace {

/// What a body counts as, for the depth that a blade may sink into it.
constexpr double kFleshM = 0.15;

/// Both engines start to act on a contact before the outlines touch.
constexpr double kContactM = 0.025;

Travel shift_between(const Mover& a, const Mover& b) {
  return a.shift + b.shift + Travel{length(a.carried_m_s - b.carried_m_s)};
}

/// Two bodies can meet only once their circles have, and only once their outlines have. Either
/// gives a safe step. The first ignores turning, so that fighters out of reach are left alone.
double safe_step_s(const Mover& a, const Mover& b, double depth_m) {
  const Travel shift = shift_between(a, b);
  const double by_outlines_s =
      (shift + a.turn + b.turn).time_to_cover_s(distance_m(a.bar, b.bar) + depth_m);
  const double spare_m = length(a.centre_m - b.centre_m) - a.radius_m - b.radius_m;
  return spare_m > 0 ? std::max(by_outlines_s, shift.time_to_cover_s(spare_m)) : by_outlines_s;
}

}  // namespace

Mover rebounding(Mover blade, const Mover& body) {
  if (distance_m(blade.bar, body.bar) < kContactM) {
    const double blow_m_s = (shift_between(blade, body) + blade.turn).speed_m_s;
    blade.turn.speed_m_s += blade.leverage * blow_m_s;
  }
  return blade;
}

void TunnelGuard::declare(Schema<TunnelGuard>& schema) {
  schema.add("tunnel_guard", &TunnelGuard::tunnel_guard,
             {.help = "Shorten steps while a blade could meet something"});
  schema.add("guard_depth", &TunnelGuard::guard_depth,
             {.min = 0.1,
              .max = 10,
              .help = "How far blades may sink into each other in one step, in thicknesses"});
}

double TunnelGuard::body_depth_m() const { return guard_depth * kFleshM; }

double TunnelGuard::between_blades_s(const Mover& a, const Mover& b) const {
  return safe_step_s(a, b, blade_depth_m(a.bar));
}

double TunnelGuard::into_body_s(const Mover& blade, const Mover& body) const {
  return safe_step_s(blade, body, body_depth_m());
}

}  // namespace feelbench::sword
