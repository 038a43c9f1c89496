#include "games/sword/fight_guard.hpp"

#include <algorithm>
#include <optional>

#include "games/sword/approach.hpp"

namespace feelbench::sword {
namespace {

/// A fighter's blade, and the body that it could cut.
struct Threat {
  Threat(const Duellist& own, const Duellist& other, const Step& step)
      : wielder(own), rival(other), blade(own.blade_mover(step)), body(other.body_mover(step)) {}

  const Duellist& wielder;
  const Duellist& rival;
  Mover blade;
  Mover body;
};

using Threats = std::array<Threat, 2>;

/// As if everything were heading straight for everything else.
double step_by_speed_s(const TunnelGuard& guard, const Threats& threats) {
  double longest_s = kAnyStep;
  const auto rebounded = [&](const Threat& threat) {
    if (!threat.rival.can_be_hit()) {
      return threat.blade;
    }
    longest_s = std::min(longest_s, guard.into_body_s(threat.blade, threat.body));
    return rebounding(threat.blade, threat.body);
  };
  const double between_s = guard.between_blades_s(rebounded(threats[0]), rebounded(threats[1]));
  return std::min(longest_s, between_s);
}

/// The pushes are those of a step of `short_s`, since a controller pushes harder in a shorter one.
double step_by_direction_s(const TunnelGuard& guard, const Threats& threats, const Step& step,
                           double short_s) {
  const std::array blades = {threats[0].wielder.blade_heading(step, short_s),
                             threats[1].wielder.blade_heading(step, short_s)};
  const double leverage = threats[0].blade.leverage;
  const Approach crossing(blades[0], blades[1]);
  Travel jolt = crossing.blow() * leverage;
  std::array<std::optional<Approach>, 2> cuts;
  for (std::size_t i = 0; i < threats.size(); ++i) {
    if (const Threat& threat = threats[i]; threat.rival.can_be_hit()) {
      const Approach& cut = cuts[i].emplace(blades[i], threat.rival.body_heading(threat.body));
      jolt = jolt + cut.blow() * leverage;
    }
  }
  const double depth_m = guard.blade_depth_m(blades[0].core);
  double longest_s = crossing.safe_step_s(step.dt_s, depth_m, jolt);

  // The engine pushes a blade back out of a body, which must not carry it through the other blade.
  const double spare_m = std::max(0.0, crossing.gap_after_m(longest_s, jolt) + depth_m) + depth_m;
  const double cut_m = std::min(guard.body_depth_m(), spare_m / leverage);
  for (const std::optional<Approach>& cut : cuts) {
    if (cut) {
      longest_s = cut->safe_step_s(longest_s, cut_m, (crossing.blow() + cut->blow()) * leverage);
    }
  }
  return longest_s;
}

}  // namespace

void FightGuard::declare(Schema<FightGuard>& schema) {
  schema.include(&FightGuard::tunnel);
  schema.add("guard_by_direction", &FightGuard::guard_by_direction,
             {.help = "Let blades that slide or swing apart take longer steps"});
}

double FightGuard::max_step_s(const std::array<Duellist, 2>& fighters,
                              const Step& remaining) const {
  constexpr double kShortestS = 1e-5;
  if (!tunnel.tunnel_guard) {
    return kAnyStep;
  }
  const Threats threats = {Threat(fighters[0], fighters[1], remaining),
                           Threat(fighters[1], fighters[0], remaining)};
  const double safe_s = step_by_speed_s(tunnel, threats);
  if (safe_s >= remaining.dt_s || !guard_by_direction) {
    return safe_s;
  }
  return std::max(safe_s,
                  step_by_direction_s(tunnel, threats, remaining, std::max(kShortestS, safe_s)));
}

}  // namespace feelbench::sword
