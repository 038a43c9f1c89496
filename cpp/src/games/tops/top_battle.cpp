#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "games/tops/arena_picture.hpp"
#include "games/tops/battle_settings.hpp"
#include "games/tops/compass.hpp"
#include "games/tops/planar_top.hpp"
#include "games/tops/scenarios.hpp"

namespace feelbench::tops {
namespace {

enum class BattleOutcome : std::uint8_t { ring_out, spin_out, draw, timeout };

enum class Winner : std::uint8_t { nobody, top1, top2, top3, top4, top5, top6, top7, top8 };

std::string seat_name(int seat) { return "top" + std::to_string(seat + 1); }

struct BattleMetrics {
  BattleOutcome outcome = BattleOutcome::timeout;
  Winner winner = Winner::nobody;
  double winner_spin_rad_s = kNoValue;
  double battle_s = 0;
  int ring_outs = 0;
  int spin_outs = 0;
  int clashes = 0;
  int wall_hits = 0;
  double air_time_s = 0;

  static void declare(MetricSchema<BattleMetrics>& schema) {
    using Self = BattleMetrics;
    std::vector<std::string> winners = {"nobody"};
    for (int seat = 0; seat < BattleSettings::kMostTops; ++seat) {
      winners.push_back(seat_name(seat));
    }
    schema.add("outcome", &Self::outcome,
               {.choices = {"ring_out", "spin_out", "draw", "timeout"},
                .help = "How the last rival went; in a draw the last tops go in one step"});
    schema.add("winner", &Self::winner, {.choices = winners, .help = "The last top standing"});
    schema.add("winner_spin_rad_s", &Self::winner_spin_rad_s,
               {.unit = "rad/s", .help = "The spin that it had left"});
    schema.add("battle_s", &Self::battle_s, {.unit = "s", .help = "Simulated time until the end"});
    schema.add("ring_outs", &Self::ring_outs, {.help = "Tops that came down in a hole or outside"});
    schema.add("spin_outs", &Self::spin_outs, {.help = "Tops that stopped spinning"});
    schema.add("clashes", &Self::clashes, {.help = "Times that two tops began to push each other"});
    schema.add("wall_hits", &Self::wall_hits, {.help = "Times that a probe turned a top back"});
    schema.add("air_time_s", &Self::air_time_s,
               {.unit = "s", .help = "Time off the ground, summed over the tops"});
  }
};

struct Fighter {
  PlanarTop top;
  Layers layer = 0;
  double spin_rad_s = 0;
  bool out = false;
  int outlasted = 0;
  Layers meets = kAllLayers;
  Layers pushing = 0;  ///< Those that it pushed on in the last step.
  Layers pushed = 0;   ///< The same, a step earlier.
  Waypoint clash;
  double clashed_s = -kAnyStep;
};

/// The last top spinning inside the arena wins.
class TopBattle final : public Scenario {
 public:
  using Parameters = BattleSettings;
  using Metrics = BattleMetrics;

  static ScenarioInfo info() {
    std::vector<Seat> seats;
    seats.reserve(BattleSettings::kMostTops);
    for (int seat = 0; seat < BattleSettings::kMostTops; ++seat) {
      seats.push_back({seat_name(seat),
                       Top::actions(),
                       BattleView::observations(),
                       {{"outlasted", 1, "The share of its rivals that went out while it stood"},
                        {"out", -1, "1 once it is out"}},
                       seat == 0 ? "bot" : "rival_bot"});
    }
    return {.name = "top_battle",
            .family = "tops",
            .help = "Spinning tops knock each other out of an arena (Dyzx)",
            .seats = seats,
            .presets = {{"pit",
                         "The test arena with a hole in its middle",
                         {{"arena", R"({"add": ["bowl", "bumps", {"hole": {"radius_m": 0.8}}]})"}}},
                        {"table", "Level ground with an open edge", {{"arena_height_m", 0}}},
                        {"perspective", "Dyzx's fake perspective", {{"perspective_per_m", 0.61}}}},
            .defaults = {{"duration_s", 90}}};
  }

  TopBattle(const Parameters& parameters, World& world, std::uint64_t seed)
      : settings_(parameters), world_(world), seed_(seed) {
    fighters_.reserve(parameters.tops);
    for (const Vec2 start_m : parameters.starts_m(seed)) {
      const auto layer = static_cast<Layers>(1U << fighters_.size());
      const TopLaunch launch{start_m, {}, layer, parameters.clash_restitution};
      fighters_.push_back(
          {{world, parameters.terrain, parameters.top, launch}, layer, parameters.spin_rad_s});
    }
  }

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t seat) const override {
    const BattleBot kind = seat == 0 ? settings_.bot : settings_.rival_bot;
    return seat < fighters_.size() ? make_battle_bot(kind, seat, seed_) : nullptr;
  }

  void before_step(const Step& step) override {
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      if (Fighter& fighter = fighters_[seat]; !fighter.out) {
        meet_those_level_with(fighter);
        fighter.top.before_step(step.dt_s, step.seats[seat]);
      }
    }
  }

  void after_step(const Step& step) override {
    if (finished()) {
      return;
    }
    for (Fighter& fighter : fighters_) {
      fighter.pushed = std::exchange(fighter.pushing, 0);
    }
    for (const Contact& contact : world_.contacts()) {
      clash(fighter_of(contact.a), fighter_of(contact.b), contact);
    }
    for (Fighter& fighter : fighters_) {
      if (!fighter.out) {
        advance(fighter, step.dt_s);
      }
    }
    const int fallen = settings_.tops - standing();
    for (Fighter& fighter : fighters_) {
      fighter.outlasted = fighter.out ? fighter.outlasted : fallen;
    }
    metrics_.battle_s = step.end_s();
  }

  [[nodiscard]] bool finished() const override { return standing() <= 1; }

  void observe(std::size_t seat, std::span<double> observations) const override {
    if (is_out(seat)) {
      std::ranges::fill(observations, 0);
      return;
    }
    const Fighter& fighter = fighters_[seat];
    BattleView view{.own = fighter.top.state(), .spin_rad_s = fighter.spin_rad_s};
    std::optional<double> nearest_m;
    for (const Fighter& rival : fighters_) {
      const Vec2 apart_m = rival.top.state().position_m - view.own.position_m;
      if (&rival != &fighter && !rival.out && (!nearest_m || length(apart_m) < *nearest_m)) {
        nearest_m = length(apart_m);
        view.rival_m = apart_m;
        view.rival_m_s = rival.top.state().velocity_m_s;
      }
    }
    view.danger = danger_to(view.own);
    view.write(observations);
  }

  [[nodiscard]] bool is_out(std::size_t seat) const override {
    return seat >= fighters_.size() || fighters_[seat].out;
  }

  void score(std::size_t seat, std::span<double> totals) const override {
    const bool took_part = seat < fighters_.size();
    totals[0] = took_part ? fighters_[seat].outlasted / (settings_.tops - 1.0) : 0;
    totals[1] = took_part && fighters_[seat].out ? 1 : 0;
  }

  void draw(const World& /*world*/, Canvas& canvas) const override {
    canvas.centre = {};
    canvas.height = settings_.arena.size_m * 1.1;
    canvas.caption = fmt::format("{} tops stand; a ring is the spin left", standing());
    draw_terrain(*settings_.terrain, canvas, lights());
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      if (const Fighter& fighter = fighters_[seat]; !fighter.out) {
        const TopState& top = fighter.top.state();
        const double radius_m = draw_top(top, fighter.top.radius_m(), colour_of(seat), canvas);
        draw_gauge(top.position_m, radius_m * 1.3, fighter.spin_rad_s / settings_.spin_rad_s,
                   canvas);
        canvas.marks.emplace_back(
            Canvas::Label{top.position_m, std::to_string(seat + 1), Canvas::kPaper});
      }
    }
  }

  void trace(std::vector<Tracer>& tracers) const override {
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      tracers.push_back({fighters_[seat].top.state().position_m, colour_of(seat)});
    }
  }

  [[nodiscard]] Metrics measure() const {
    Metrics metrics = metrics_;
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      metrics.wall_hits += fighters_[seat].top.state().wall_hits;
      if (standing() == 1 && !fighters_[seat].out) {
        metrics.winner = static_cast<Winner>(seat + 1);
        metrics.winner_spin_rad_s = fighters_[seat].spin_rad_s;
      }
    }
    if (finished()) {
      metrics.outcome = standing() == 0 ? BattleOutcome::draw : last_exit_;
    }
    return metrics;
  }

 private:
  static Colour colour_of(std::size_t seat) { return seat == 0 ? Canvas::kPlayer : Canvas::kRival; }

  /// Each top's latest clash flashes, and fades.
  [[nodiscard]] std::vector<PointLight> lights() const {
    constexpr double kFadeS = 0.5;
    constexpr double kAboveM = 1;
    std::vector<PointLight> lit;
    for (const Fighter& fighter : fighters_) {
      if (const double age = (metrics_.battle_s - fighter.clashed_s) / kFadeS; age < 1) {
        lit.push_back({fighter.clash.position_m, fighter.clash.z_m + kAboveM, 2 * (1 - age)});
      }
    }
    return lit;
  }

  [[nodiscard]] int standing() const {
    return settings_.tops - metrics_.ring_outs - metrics_.spin_outs;
  }

  Fighter& fighter_of(BodyId body) {
    return *std::ranges::find(fighters_, body, [](const Fighter& f) { return f.top.body(); });
  }

  /// The engine's world is flat, so it must be told which tops are at heights that overlap.
  void meet_those_level_with(Fighter& fighter) {
    Layers meets = 0;
    for (const Fighter& other : fighters_) {
      const double above_m = other.top.state().z_m - fighter.top.state().z_m;
      if (above_m < fighter.top.thickness_m() && -above_m < other.top.thickness_m()) {
        meets |= other.layer;
      }
    }
    if (std::exchange(fighter.meets, meets) != meets) {
      world_.set_collides_with(fighter.top.body(), meets);
    }
  }

  /// The cost is shared by who ran into whom. The tops' states are still those before the step.
  void clash(Fighter& a, Fighter& b, const Contact& contact) {
    const double a_m_s = std::max(0.0, dot(a.top.state().velocity_m_s, contact.normal));
    const double b_m_s = std::max(0.0, -dot(b.top.state().velocity_m_s, contact.normal));
    const double a_share = a_m_s + b_m_s > 0 ? b_m_s / (a_m_s + b_m_s) : 0.5;
    const double cost_rad_s = 2 * settings_.clash_cost * contact.impulse_n_s;
    a.spin_rad_s -= cost_rad_s * a_share;
    b.spin_rad_s -= cost_rad_s * (1 - a_share);
    metrics_.clashes += (a.pushed & b.layer) == 0 ? 1 : 0;
    a.pushing |= b.layer;
    a.clash = {contact.point_m, a.top.state().z_m};
    a.clashed_s = metrics_.battle_s;
  }

  void advance(Fighter& fighter, double dt_s) {
    fighter.top.after_step(dt_s);
    fighter.spin_rad_s -= settings_.spin_decay_rad_s2 * dt_s;
    const TopState& state = fighter.top.state();
    metrics_.air_time_s += state.grounded ? 0 : dt_s;
    if (state.fell || fighter.spin_rad_s <= 0) {
      fighter.out = true;
      ++(state.fell ? metrics_.ring_outs : metrics_.spin_outs);
      last_exit_ = state.fell ? BattleOutcome::ring_out : BattleOutcome::spin_out;
      world_.remove_body(fighter.top.body());
    }
  }

  /// Looks for holes on a ring round where the top will be, if it keeps its velocity.
  [[nodiscard]] Vec2 danger_to(const TopState& top) const {
    constexpr double kAheadS = 0.5;
    constexpr double kRingInRadii = 2;
    constexpr double kRoundingM = 1e-6;
    Vec2 danger;
    if (!settings_.terrain->may_have_hole(top.position_m + top.velocity_m_s * kAheadS,
                                          kRingInRadii * settings_.top.radius_m + kRoundingM)) {
      return danger;
    }
    for (const Vec2 direction : kCompass) {
      const Vec2 offset_m =
          top.velocity_m_s * kAheadS + direction * (kRingInRadii * settings_.top.radius_m);
      if (offset_m != Vec2{} && settings_.terrain->at(top.position_m + offset_m).hole) {
        danger = danger + offset_m / (length(offset_m) * kCompass.size());
      }
    }
    return danger;
  }

  Parameters settings_;
  World& world_;
  std::uint64_t seed_;
  std::vector<Fighter> fighters_;
  Metrics metrics_;
  BattleOutcome last_exit_ = BattleOutcome::timeout;
};

}  // namespace

ScenarioType top_battle_scenario() { return scenario_type<TopBattle>(); }

}  // namespace feelbench::tops
