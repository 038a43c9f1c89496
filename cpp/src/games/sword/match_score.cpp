#include "games/sword/match_score.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench::sword {
namespace {

/// Both engines rest bodies up to this far apart, or this far into each other.
constexpr double kRestingM = 0.025;

/// A shape as a bar that has been grown all round, as a capsule is a line that has.
struct Rounded {
  Bar core;
  double radius_m = 0;

  static Rounded body_of(const Duellist& fighter) {
    Bar core = fighter.body();
    const double radius_m = fighter.build().is_capsule ? core.half_m.x : 0;
    core.half_m = core.half_m - Vec2{radius_m, radius_m};
    return {core, radius_m};
  }
};

/// Whether two shapes overlap by more than `depth_m`, which is negative for a gap.
bool are_within(const Rounded& a, const Rounded& b, double depth_m) {
  const double radii_m = a.radius_m + b.radius_m;
  const double cores_m = overlap_m(a.core, b.core);
  // Across a corner, they are further apart than that.
  return cores_m + radii_m > depth_m &&
         (cores_m >= 0 || radii_m - distance_m(a.core, b.core) > depth_m);
}

bool has_blade_in(const Duellist& striker, const Duellist& rival) {
  return are_within({striker.sword().blade()}, Rounded::body_of(rival), kRestingM);
}

bool is_perched(const Duellist& fighter, const MatchArena& arena) {
  constexpr double kAnkleM = 0.15;
  const Vec2 below_m = fighter.body().middle_m - Vec2{0, fighter.body().half_m.y + kAnkleM};
  const Vec2 perch_m = fighter.character().grounded() ? arena.perch_from(below_m) : Vec2{};
  return perch_m.y > 0 && perch_m.y < 2 * kAnkleM && std::abs(perch_m.x) < 1;
}

}  // namespace

void MatchMetrics::declare(MetricSchema<MatchMetrics>& schema) {
  using Self = MatchMetrics;
  schema.include(&Self::duel);
  schema.add("rounds", &Self::rounds, {.help = "Rounds that were fought, or begun"});
  schema.add("left_rounds", &Self::left_rounds, {.help = "Those that the left won"});
  schema.add("right_rounds", &Self::right_rounds, {.help = "Those that the right won"});
  schema.add("timed_out_rounds", &Self::timed_out_rounds,
             {.help = "Those that reached their limit"});
  schema.add("round_s", &Self::round_s, {.unit = "s", .help = "The mean length of a round"});
  schema.add("touching_share", &Self::touching_share,
             {.help = "Share of the fighting in which the bodies touch"});
  schema.add("inside_share", &Self::inside_share,
             {.help = "Share of it in which a blade is inside the rival"});
  schema.add("traded_share", &Self::traded_share,
             {.help = "Share of the hits that were one of the two in a trade"});
  schema.add("high_share", &Self::high_share,
             {.help = "Share of the fighting in which a fighter stands on a platform"});
  schema.add("hilt_depth_m", &Self::hilt_depth_m,
             {.unit = "m", .help = "The deepest that a hilt went into the ground or a wall"});
}

void MatchScore::note_step(const Fight& fight, const MatchArena& arena, double dt_s) {
  const Duellist& left = fight.fighter(0);
  const Duellist& right = fight.fighter(1);
  fought_s_ += dt_s;
  touching_s_ += are_within(Rounded::body_of(left), Rounded::body_of(right), -kRestingM) ? dt_s : 0;
  inside_s_ += has_blade_in(left, right) || has_blade_in(right, left) ? dt_s : 0;
  high_s_ += is_perched(left, arena) || is_perched(right, arena) ? dt_s : 0;
  for (const Duellist* fighter : {&left, &right}) {
    const double depth_m = arena.depth_m(fighter->sword().blade().hilt_m());
    totals_.hilt_depth_m = std::max(totals_.hilt_depth_m, depth_m);
  }
}

void MatchScore::end_round(const Fight& fight, const DuelMetrics& round) {
  ++totals_.rounds;
  totals_.left_rounds += round.outcome == DuelOutcome::left ? 1 : 0;
  totals_.right_rounds += round.outcome == DuelOutcome::right ? 1 : 0;
  totals_.timed_out_rounds += round.outcome == DuelOutcome::timeout ? 1 : 0;
  totals_.duel.tunnelled = std::max(totals_.duel.tunnelled, fight.tunnelled() ? 1 : 0);
  totals_.duel.weight_energy_j += fight.weight_energy_j();
  for (std::size_t seat = 0; seat < health_left_.size(); ++seat) {
    health_left_.at(seat) += fight.fighter(seat).health();
  }
}

MatchMetrics MatchScore::metrics(const DuelMetrics& counts) const {
  MatchMetrics metrics = totals_;
  metrics.duel = counts;
  metrics.duel.tunnelled = totals_.duel.tunnelled;
  metrics.duel.weight_energy_j = totals_.duel.weight_energy_j;
  metrics.duel.health_lead = health_left_[0] - health_left_[1];
  if (fought_s_ > 0) {
    metrics.round_s = fought_s_ / totals_.rounds;
    metrics.touching_share = touching_s_ / fought_s_;
    metrics.inside_share = inside_s_ / fought_s_;
    metrics.high_share = high_s_ / fought_s_;
    metrics.traded_share = 2.0 * counts.trades / std::max(1, counts.hits);
  }
  return metrics;
}

}  // namespace feelbench::sword
