#include "games/sword/duel_score.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "games/sword/cut.hpp"

namespace feelbench::sword {
namespace {

constexpr double kTradeS = 0.25;

/// A cut is for show, so one that would only nick a corner is moved in to this far from the middle,
/// as a share of the body's lesser side.
constexpr double kFurthestCut = 0.25;

}  // namespace

void DuelMetrics::declare(MetricSchema<DuelMetrics>& schema) {
  using Self = DuelMetrics;
  schema.add("outcome", &Self::outcome,
             {.choices = {"left", "right", "draw", "timeout"},
              .help = "Who won; in a draw both fall in one step"});
  schema.add("winner", &Self::winner,
             {.choices = {"left", "right", "nobody"}, .help = "The fighter that is left standing"});
  schema.add("duel_s", &Self::duel_s, {.unit = "s", .help = "Simulated time until the end"});
  schema.add("health_lead", &Self::health_lead, {.help = "The left's health less the right's"});
  schema.add("hits", &Self::hits, {.help = "Blows that did damage"});
  schema.add("left_hits", &Self::left_hits, {.help = "Those that the left landed"});
  schema.add("right_hits", &Self::right_hits, {.help = "Those that the right landed"});
  schema.add("full_hits", &Self::full_hits, {.help = "Those that did 3"});
  schema.add("trades", &Self::trades, {.help = "Hits that were answered within 0.25 s"});
  schema.add("blocks", &Self::blocks, {.help = "Meetings of the blades at a speed that wounds"});
  schema.add("locks", &Self::locks, {.help = "Meetings that lasted 0.3 s"});
  schema.add("comebacks", &Self::comebacks, {.help = "Times that the lead changed hands"});
  schema.add("cut_deg", &Self::cut_deg,
             {.unit = "deg", .help = "Direction of the last blow, which cuts the loser in two"});
  schema.add("cut_offset_m", &Self::cut_offset_m,
             {.unit = "m", .help = "How far the loser's middle is to the left of that cut"});
  schema.add("cut_share", &Self::cut_share, {.help = "The smaller piece's share of the body"});
  schema.add("tunnelled", &Self::tunnelled,
             {.help = "1 if one blade ever reached the far edge of the other"});
  schema.add("weight_energy_j", &Self::weight_energy_j,
             {.unit = "J", .help = "Kinetic energy that gaining weight added to the two swords"});
}

void DuelScore::note_touch(const Step& step, bool could_wound) {
  if (!bind_ || bind_->is_over(step.start_s)) {
    bind_ = {step.start_s, step.start_s};
    ++touches_;
    metrics_.blocks += could_wound ? 1 : 0;
  }
  const bool was_lock = bind_->is_lock();
  bind_->until_s = step.end_s();
  metrics_.locks += bind_->is_lock() && !was_lock ? 1 : 0;
}

void DuelScore::note_blow(const Step& step, std::size_t seat, const Duellist& victim,
                          const Blow& blow) {
  ++metrics_.hits;
  ++(seat == 0 ? metrics_.right_hits : metrics_.left_hits);
  metrics_.full_hits += blow.damage == DuellistTuning::kFullDamage ? 1 : 0;
  const std::optional<double> dealt_s = std::exchange(unanswered_s_[1 - seat], std::nullopt);
  if (dealt_s && step.end_s() - *dealt_s <= kTradeS) {
    ++metrics_.trades;
  } else {
    unanswered_s_[seat] = step.end_s();
  }
  if (victim.health() == 0) {
    const Bar body = victim.body();
    const Vec2 direction = blow.velocity_m_s / length(blow.velocity_m_s);
    const double furthest_m = kFurthestCut * 2 * std::min(body.half_m.x, body.half_m.y);
    const double offset_m =
        std::clamp(cross(direction, body.middle_m - blow.point_m), -furthest_m, furthest_m);
    const Vec2 through_m = body.middle_m + Vec2{direction.y, -direction.x} * offset_m;
    cuts_[seat] = {cut_in_two(victim.outline_m(), through_m, direction), direction};
    const auto& [one, other] = cuts_[seat].pieces;
    metrics_.cut_deg = degrees(std::atan2(direction.y, direction.x));
    metrics_.cut_offset_m = offset_m;
    metrics_.cut_share = std::min(area_m2(one), area_m2(other)) / (area_m2(one) + area_m2(other));
  }
}

void DuelScore::start_round() {
  metrics_.outcome = DuelOutcome::timeout;
  metrics_.winner = Side::nobody;
  unanswered_s_ = {};
  last_lead_ = 0;
}

void DuelScore::note_health(const Step& step, int left, int right) {
  const int lead = left - right;
  metrics_.duel_s = step.end_s();
  metrics_.health_lead = lead;
  metrics_.comebacks += lead * last_lead_ < 0 ? 1 : 0;
  last_lead_ = lead != 0 ? lead : last_lead_;
  if (left == 0 && right == 0) {
    metrics_.outcome = DuelOutcome::draw;
  } else if (left == 0 || right == 0) {
    metrics_.outcome = lead > 0 ? DuelOutcome::left : DuelOutcome::right;
    metrics_.winner = lead > 0 ? Side::left : Side::right;
  }
}

}  // namespace feelbench::sword
