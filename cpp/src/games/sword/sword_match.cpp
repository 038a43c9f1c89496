#include <algorithm>
#include <cmath>
#include <optional>

#include "games/sword/match_score.hpp"
#include "games/sword/match_settings.hpp"
#include "games/sword/remains.hpp"
#include "games/sword/scenarios.hpp"

namespace feelbench::sword {
namespace {

/// A step in which the right seat's actions have been turned back out of its mirror.
class Unmirrored {
 public:
  Step of(const Step& step) {
    constexpr std::size_t kStickX = 3;
    std::ranges::copy(step.seats[1].actions, actions_.begin());
    actions_[character::Character::kMove] *= -1;
    actions_[kStickX] *= -1;
    seats_ = {step.seats[0], {actions_, step.seats[1].changes}};
    return {step.start_s, step.dt_s, seats_, step.script_ended};
  }

 private:
  std::array<double, 5> actions_{};
  std::array<SeatInput, 2> seats_;
};

/// The whole of Sword Bros: rounds in an arena, with hits that throw and blocks that hold.
class SwordMatch final : public Scenario {
 public:
  using Parameters = MatchSettings;
  using Metrics = MatchMetrics;

  static ScenarioInfo info() {
    const std::vector<RewardTerm> rewards = {
        {"dealt", 1, "The health that the rival has lost in all rounds, over that of one"},
        {"taken", -1, "The same of its own"},
        {"won", 1, "The rounds that it has won, less those that it has lost"}};
    const auto seat = [&](const char* name) {
      return Seat{name, Duellist::actions(true), DuelView::observations(true), rewards, name};
    };
    return {.name = "sword_match",
            .family = "sword",
            .help = "A whole sword fight: rounds in an arena, with hits that throw (Sword Bros)",
            .seats = {seat("left"), seat("right")},
            .presets = sword_presets(),
            .defaults = {{"duration_s", 200},
                         {"controller", "exact"},
                         {"target_apex_m", 1.6},
                         {"target_rise_s", 0.3},
                         {"air_control", 0.5},
                         {"climb_speed_m_s", 3},
                         {"wall_jump", true},
                         {"air_jumps", 1},
                         {"leap_speed_m_s", 10},
                         {"anchor_drop_m", 0.25},
                         {"blade_friction", 1},
                         {"recovery_s", 0.8}}};
  }

  SwordMatch(Parameters parameters, World& world, std::uint64_t seed)
      : settings_(std::move(parameters)), world_(world), seed_(seed) {
    world.set_gravity({0, -settings_.duellist.character.jump.gravity_m_s2});
    arena_.add_to(world);
    scenery_ = world.bodies();
    start_round();
  }

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t seat) const override {
    return settings_.bots.make(seat, settings_.tactics.at(seat), Reach::of(settings_.duellist),
                               seed_);
  }

  [[nodiscard]] double max_step_s(const Step& remaining) const override {
    return is_fighting() ? fight_->max_step_s(in_the_world(remaining)) : kAnyStep;
  }

  void before_step(const Step& step) override {
    for (std::size_t seat = 0; seat < 2; ++seat) {
      if (is_standing(seat)) {
        fight_->fighter(seat).before_step(in_the_world(step));
      }
    }
  }

  void after_step(const Step& step) override {
    now_s_ = step.end_s();
    if (is_fighting()) {
      fight_->after_step(step);
      match_.note_step(*fight_, arena_, step.dt_s);
      if (fight_->is_decided() || now_s_ - began_s_ >= settings_.round_limit_s) {
        end_round();
      }
      return;
    }
    for (std::size_t seat = 0; seat < 2; ++seat) {
      if (is_standing(seat)) {
        fight_->fighter(seat).after_step(step);
      }
    }
    if (has_paused() && !is_over()) {
      clear_round();
      start_round();
    }
  }

  [[nodiscard]] bool finished() const override { return has_paused() && is_over(); }

  void observe(std::size_t seat, std::span<double> observations) const override {
    DuelView view = fight_->view(seat);
    view.around = surroundings_of(seat);
    (seat == 1 && settings_.mirror_right ? view.mirrored() : view).write(observations);
  }

  void score(std::size_t seat, std::span<double> totals) const override {
    totals[0] = lost_by(1 - seat);
    totals[1] = lost_by(seat);
    totals[2] = match_.rounds_won(seat) - match_.rounds_won(1 - seat);
  }

  void draw(const World& world, Canvas& canvas) const override {
    frame_the_action(canvas);
    for (const BodyId body : scenery_) {
      canvas.add_body(world, body, Canvas::kScenery);
    }
    for (const Polygon& polygon : arena_.polygons) {
      // Its outline covers the hairline that a painter can leave against the floor.
      Canvas::Line outline{polygon.corners_m, Canvas::kScenery, 2};
      outline.points.push_back(polygon.corners_m.front());
      canvas.marks.emplace_back(std::move(outline));
    }
    for (const Remains& fallen : remains_) {
      fallen.draw(canvas);
    }
    fight_->draw(now_s_, canvas);
    for (std::size_t seat = 0; seat < 2; ++seat) {
      draw_health(seat, fight_->fighter(seat).health(), settings_.duellist.health, canvas,
                  match_.rounds_won(seat));
    }
  }

  void after_frame(const Frame& frame) override {
    constexpr double kFollowS = 0.35;
    const Vec2 left_m = fight_->fighter(0).body().middle_m;
    const Vec2 right_m = fight_->fighter(1).body().middle_m;
    const double kept = std::exp(-(frame.at_s - std::exchange(shown_s_, frame.at_s)) / kFollowS);
    const Vec2 apart_m{std::abs(right_m.x - left_m.x), std::abs(right_m.y - left_m.y)};
    focus_m_ = focus_m_ * kept + (left_m + right_m) * ((1 - kept) / 2);
    spread_m_ = spread_m_ * kept + apart_m * (1 - kept);
  }

  void trace(std::vector<Tracer>& tracers) const override {
    tracers.insert(tracers.end(),
                   {tip_of(fight_->fighter(0).sword(), 0), tip_of(fight_->fighter(1).sword(), 1)});
  }

  [[nodiscard]] Metrics measure() const {
    MatchScore so_far = match_;
    if (is_fighting()) {
      so_far.end_round(*fight_, round_.metrics());
    }
    Metrics metrics = so_far.metrics(round_.metrics());
    metrics.timed_out_rounds -= is_fighting() ? 1 : 0;  // That one was only cut short.
    const int lead = match_.rounds_won(0) - match_.rounds_won(1);
    const Side leader = lead > 0 ? Side::left : Side::right;
    metrics.duel.duel_s = now_s_;
    metrics.duel.winner = is_over() && lead != 0 ? leader : Side::nobody;
    const bool is_unfinished = !is_over() || (lead == 0 && metrics.timed_out_rounds > 0);
    metrics.duel.outcome =
        is_unfinished ? DuelOutcome::timeout : static_cast<DuelOutcome>(metrics.duel.winner);
    return metrics;
  }

 private:
  [[nodiscard]] bool is_fighting() const { return !ended_s_; }
  [[nodiscard]] bool has_paused() const {
    return ended_s_ && now_s_ - *ended_s_ >= settings_.interval_s;
  }
  [[nodiscard]] bool is_standing(std::size_t seat) const {
    return fight_->fighter(seat).health() > 0;
  }
  [[nodiscard]] bool is_over() const {
    return std::max(match_.rounds_won(0), match_.rounds_won(1)) == settings_.rounds_to_win ||
           match_.rounds() == 2 * settings_.rounds_to_win - 1;
  }

  [[nodiscard]] Step in_the_world(const Step& step) const {
    return settings_.mirror_right ? unmirrored_.of(step) : step;
  }

  void start_round() {
    round_.start_round();
    fight_ = std::make_unique<Fight>(world_, settings_.duellist, settings_.guard, arena_.starts_m,
                                     round_);
    began_s_ = now_s_;
    ended_s_.reset();
  }

  void end_round() {
    ended_s_ = now_s_;
    match_.end_round(*fight_, round_.metrics());
    for (std::size_t seat = 0; seat < 2; ++seat) {
      if (!is_standing(seat)) {
        fight_->fighter(seat).fall(fight_->fighter(1 - seat));
        remains_.emplace_back(world_, fight_->fighter(seat), seat, round_.cut_of(seat));
      }
    }
  }

  void clear_round() {
    remains_.clear();
    for (const BodyId body : world_.bodies()) {
      if (world_.motion(body) != Motion::fixed) {
        world_.remove_body(body);
      }
    }
  }

  /// In units of one round's health.
  [[nodiscard]] double lost_by(std::size_t seat) const {
    const double full = settings_.duellist.health;
    const double in_this_round = is_fighting() ? 1 - fight_->fighter(seat).health() / full : 0;
    return match_.rounds() - match_.health_left(seat) / full + in_this_round;
  }

  [[nodiscard]] Surroundings surroundings_of(std::size_t seat) const {
    const Duellist& own = fight_->fighter(seat);
    const Duellist& rival = fight_->fighter(1 - seat);
    const Vec2 soles_m = own.body().middle_m - Vec2{0, own.body().half_m.y};
    return {.stun_s = own.stun_s(),
            .rival_stun_s = rival.stun_s(),
            .grounded = own.character().grounded() ? 1.0 : 0.0,
            .rival_grounded = rival.character().grounded() ? 1.0 : 0.0,
            .wall = static_cast<double>(own.character().wall()),
            .left_m = room_m(soles_m, -1) - own.body().half_m.x,
            .right_m = room_m(soles_m, 1) - own.body().half_m.x,
            .perch_m = arena_.perch_from(soles_m),
            .round = match_.rounds() + (is_fighting() ? 1.0 : 0.0)};
  }

  /// At the height of a shin, to what is too steep to run up.
  [[nodiscard]] double room_m(Vec2 soles_m, double side) const {
    constexpr double kShinM = 0.15;
    constexpr double kSightM = 8;
    const Vec2 shin_m = soles_m + Vec2{0, kShinM};
    const auto hit = world_.cast_ray(shin_m, shin_m + Vec2{side * kSightM, 0}, kGroundLayer);
    const bool is_steep = hit && hit->normal.y < character::FootingTuning{}.floor_normal_y();
    return is_steep ? std::abs(hit->point_m.x - shin_m.x) : kSightM;
  }

  /// As near as leaves both fighters room to swing, and with little beyond the arena's walls.
  void frame_the_action(Canvas& canvas) const {
    constexpr double kAspect = 16.0 / 9;
    constexpr Vec2 kAroundM{7, 6.5};
    constexpr double kBorderM = 0.8;
    const Vec2 room_m = arena_.size_m;
    canvas.height = std::max((spread_m_.x + kAroundM.x) / kAspect, spread_m_.y + kAroundM.y);
    const double slack_m = std::max(0.0, (room_m.x - canvas.height * kAspect) / 2 + kBorderM);
    canvas.centre = {std::clamp(focus_m_.x, -slack_m, slack_m),
                     std::max(focus_m_.y, canvas.height / 2 - 1.5 * kBorderM)};
  }

  Parameters settings_;
  const MatchArena& arena_ = *settings_.combat.arena;
  World& world_;
  std::uint64_t seed_;
  std::vector<BodyId> scenery_;
  DuelScore round_;
  MatchScore match_;
  std::unique_ptr<Fight> fight_;
  std::vector<Remains> remains_;
  mutable Unmirrored unmirrored_;
  double now_s_ = 0;
  double began_s_ = 0;
  std::optional<double> ended_s_;
  double shown_s_ = 0;
  Vec2 focus_m_ = (arena_.starts_m[0] + arena_.starts_m[1]) / 2;
  Vec2 spread_m_{std::abs(arena_.starts_m[1].x - arena_.starts_m[0].x), 0};
};

}  // namespace

ScenarioType sword_match_scenario() { return scenario_type<SwordMatch>(); }

}  // namespace feelbench::sword
