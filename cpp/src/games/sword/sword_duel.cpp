#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "games/sword/duel_bots.hpp"
#include "games/sword/duel_score.hpp"
#include "games/sword/overlap.hpp"
#include "games/sword/scenarios.hpp"
#include "games/sword/sword_picture.hpp"

namespace feelbench {
namespace {

struct DuelSettings {
  DuelBots bots;
  double arena_width_m = 12;
  TunnelGuard guard;
  DuellistTuning duellist;

  static void declare(Schema<DuelSettings>& schema) {
    schema.include(&DuelSettings::bots);
    schema.add("arena_width_m", &DuelSettings::arena_width_m,
               {.unit = "m", .min = 4, .max = 100, .help = "From wall to wall"});
    schema.include(&DuelSettings::guard);
    schema.include(&DuelSettings::duellist);
  }

  [[nodiscard]] double reach_m() const {
    return duellist.sword.reach_m + duellist.sword.blade_length_m;
  }
};

/// Adds a floor and two walls that no jump can clear.
World& walled(World& world, const DuelSettings& settings) {
  constexpr double kThickM = 10;
  constexpr double kHighM = 1000;
  const double wall_m = (settings.arena_width_m + kThickM) / 2;
  world.set_gravity({0, -settings.duellist.character.jump.gravity_m_s2});
  const auto add = [&](Vec2 middle_m, Vec2 size_m) {
    world.add_body({.motion = Motion::fixed, .shape = Box{size_m}, .state = {middle_m}});
  };
  add({0, -kThickM / 2}, {2 * wall_m, kThickM});
  add({-wall_m, kHighM / 2 - kThickM}, {kThickM, kHighM});
  add({wall_m, kHighM / 2 - kThickM}, {kThickM, kHighM});
  return world;
}

/// Two fighters run, jump and fence until one has no health left.
class SwordDuel final : public Scenario {
 public:
  using Parameters = DuelSettings;
  using Metrics = DuelMetrics;

  static ScenarioInfo info() {
    const std::vector<RewardTerm> rewards = {
        {"dealt", 1, "The share of its health that the rival has lost"},
        {"taken", -1, "The share of its own"},
        {"won", 1, "1 for a win, and -1 for a loss"}};
    return {.name = "sword_duel",
            .family = "sword",
            .help = "Two fighters with swords, in a walled arena (Sword Bros)",
            .seats = {{"left", Duellist::actions(), DuelView::observations(), rewards, "left"},
                      {"right", Duellist::actions(), DuelView::observations(), rewards, "right"}},
            .presets = SwordTuning::presets(),
            .defaults = {{"duration_s", 120},
                         {"controller", "exact"},
                         {"target_apex_m", 1.6},
                         {"target_rise_s", 0.3},
                         {"air_control", 0.5}}};
  }

  SwordDuel(const Parameters& parameters, World& world, std::uint64_t seed)
      : settings_(parameters),
        world_(walled(world, parameters)),
        seed_(seed),
        fighters_{{{world, parameters.duellist, 0, -parameters.arena_width_m / 4},
                   {world, parameters.duellist, 1, parameters.arena_width_m / 4}}},
        overlap_(fighters_[0].sword(), fighters_[1].sword()) {}

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t seat) const override {
    return settings_.bots.make(seat, settings_.reach_m(), seed_);
  }

  [[nodiscard]] double max_step_s(const Step& remaining) const override {
    const auto& [left, right] = fighters_;
    return std::min({left.max_step_s(remaining), right.max_step_s(remaining),
                     settings_.guard.tunnel_guard ? guarded_step_s(remaining) : kAnyStep});
  }

  void before_step(const Step& step) override {
    for (Duellist& fighter : fighters_) {
      fighter.before_step(step);
    }
  }

  void after_step(const Step& step) override {
    auto& [left, right] = fighters_;
    const std::array blows = {left.blow_from(right), right.blow_from(left)};
    const std::optional<double> touch_m_s = touch_speed_m_s();
    left.after_step(step);
    right.after_step(step);
    if (finished()) {
      return;
    }
    overlap_.after_step(left.sword(), right.sword());
    if (touch_m_s) {
      score_.note_touch(step, settings_.duellist.damage_at(*touch_m_s) > 0);
    }
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      if (const std::optional<Blow>& blow = blows[seat]) {
        fighters_[seat].take(*blow);
        score_.note_blow(step, seat, fighters_[seat], *blow);
      } else {
        fighters_[seat].recover(fighters_[1 - seat]);
      }
    }
    score_.note_health(step, left.health(), right.health());
  }

  [[nodiscard]] bool finished() const override {
    return score_.metrics().outcome != DuelOutcome::timeout;
  }

  void observe(std::size_t seat, std::span<double> observations) const override {
    DuelView{fighters_[seat].view(), fighters_[1 - seat].view(),
             static_cast<double>(score_.touches())}
        .write(observations);
  }

  void score(std::size_t seat, std::span<double> totals) const override {
    const double health = settings_.duellist.health;
    totals[0] = 1 - fighters_[1 - seat].health() / health;
    totals[1] = 1 - fighters_[seat].health() / health;
    totals[2] = fortune_of(seat, score_.metrics().winner);
  }

  void draw(const World& world, Canvas& canvas) const override {
    constexpr std::array<Colour, 2> kTunics = {0x9cc8e0, 0xefc19c};
    canvas.height = settings_.arena_width_m * 0.62;
    canvas.centre = {0, canvas.height * 0.4};
    canvas.caption = fmt::format("health {} : {}", fighters_[0].health(), fighters_[1].health());
    canvas.add_bodies(world);
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      const std::array corners_m = fighters_[seat].body().corners_m();
      canvas.marks.emplace_back(Canvas::Fill{{corners_m.begin(), corners_m.end()}, kTunics[seat]});
    }
    draw_sword(fighters_[0].sword(), Canvas::kPlayer, canvas);
    draw_sword(fighters_[1].sword(), Canvas::kRival, canvas);
  }

  [[nodiscard]] Metrics measure() const {
    Metrics metrics = score_.metrics();
    metrics.tunnelled = overlap_.tunnelled() ? 1 : 0;
    for (const Duellist& fighter : fighters_) {
      metrics.weight_energy_j += fighter.sword().weight_energy_j();
    }
    return metrics;
  }

 private:
  [[nodiscard]] double guarded_step_s(const Step& step) const {
    std::array blades = {fighters_[0].blade_mover(step), fighters_[1].blade_mover(step)};
    double longest_s = kAnyStep;
    for (std::size_t seat = 0; seat < fighters_.size(); ++seat) {
      if (const Duellist& rival = fighters_[1 - seat]; rival.can_be_hit()) {
        const Mover body = rival.body_mover(step);
        longest_s = std::min(longest_s, settings_.guard.into_body_s(blades[seat], body));
        blades[seat] = rebounding(blades[seat], body);
      }
    }
    return std::min(longest_s, settings_.guard.between_blades_s(blades[0], blades[1]));
  }

  /// How fast the blades ran into each other in the step, if they did.
  [[nodiscard]] std::optional<double> touch_speed_m_s() const {
    const Sword& left = fighters_[0].sword();
    const Sword& right = fighters_[1].sword();
    const auto contact = contact_between(world_, left.body(), right.body());
    if (!contact) {
      return std::nullopt;
    }
    return dot(left.velocity_at(contact->point_m) - right.velocity_at(contact->point_m),
               contact->normal);
  }

  Parameters settings_;
  World& world_;
  std::uint64_t seed_;
  std::array<Duellist, 2> fighters_;
  OverlapWatch overlap_;
  DuelScore score_;
};

}  // namespace

ScenarioType sword_duel_scenario() { return scenario_type<SwordDuel>(); }

}  // namespace feelbench
