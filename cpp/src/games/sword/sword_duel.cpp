#include "games/sword/duel_bots.hpp"
#include "games/sword/fight.hpp"
#include "games/sword/scenarios.hpp"

namespace feelbench::sword {
namespace {

struct DuelSettings {
  DuelBots bots;
  double arena_width_m = 12;
  FightGuard guard;
  DuellistTuning duellist;

  static void declare(Schema<DuelSettings>& schema) {
    schema.include(&DuelSettings::bots);
    schema.add("arena_width_m", &DuelSettings::arena_width_m,
               {.unit = "m", .min = 4, .max = 100, .help = "From wall to wall"});
    schema.include(&DuelSettings::guard);
    schema.include(&DuelSettings::duellist);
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
    std::vector<Preset> presets = sword_presets();
    presets.push_back(
        {"agile",
         "Fighters climb walls, and leap from them and from the air",
         {{"climb_speed_m_s", 3}, {"wall_jump", true}, {"air_jumps", 1}, {"leap_speed_m_s", 10}}});
    const std::vector<RewardTerm> rewards = {
        {"dealt", 1, "The share of its health that the rival has lost"},
        {"taken", -1, "The share of its own"},
        {"won", 1, "1 for a win, and -1 for a loss"}};
    return {.name = "sword_duel",
            .family = "sword",
            .help = "Two fighters with swords, in a walled arena (Sword Bros)",
            .seats = {{"left", Duellist::actions(), DuelView::observations(), rewards, "left"},
                      {"right", Duellist::actions(), DuelView::observations(), rewards, "right"}},
            .presets = presets,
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
        fight_(world_, settings_.duellist, settings_.guard,
               {{{-parameters.arena_width_m / 4, 0}, {parameters.arena_width_m / 4, 0}}}, score_) {}

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t seat) const override {
    return settings_.bots.make(seat, duel_tactics(), Reach::of(settings_.duellist), seed_);
  }

  [[nodiscard]] double max_step_s(const Step& remaining) const override {
    return fight_.max_step_s(remaining);
  }

  void before_step(const Step& step) override { fight_.before_step(step); }
  void after_step(const Step& step) override { fight_.after_step(step); }
  [[nodiscard]] bool finished() const override { return fight_.is_decided(); }

  void observe(std::size_t seat, std::span<double> observations) const override {
    fight_.view(seat).write(observations);
  }

  void score(std::size_t seat, std::span<double> totals) const override {
    const double health = settings_.duellist.health;
    totals[0] = 1 - fight_.fighter(1 - seat).health() / health;
    totals[1] = 1 - fight_.fighter(seat).health() / health;
    totals[2] = fortune_of(seat, score_.metrics().winner);
  }

  void draw(const World& world, Canvas& canvas) const override {
    canvas.height = settings_.arena_width_m * 0.62;
    canvas.centre = {0, canvas.height * 0.4};
    for (const BodyId body : world.bodies()) {
      if (world.motion(body) == Motion::fixed) {
        canvas.add_shape(world.shape(body), world.state(body), Canvas::kScenery);
      }
    }
    for (std::size_t seat = 0; seat < 2; ++seat) {
      const Duellist& fighter = fight_.fighter(seat);
      if (fighter.health() == 0) {
        draw_cut(seat, canvas);
        draw_sword(fighter.sword(), seat, canvas);
      }
    }
    fight_.draw(score_.metrics().duel_s, canvas);
    for (std::size_t seat = 0; seat < 2; ++seat) {
      draw_health(seat, fight_.fighter(seat).health(), settings_.duellist.health, canvas);
    }
  }

  void trace(std::vector<Tracer>& tracers) const override {
    tracers.insert(tracers.end(),
                   {tip_of(fight_.fighter(0).sword(), 0), tip_of(fight_.fighter(1).sword(), 1)});
  }

  [[nodiscard]] Metrics measure() const {
    Metrics metrics = score_.metrics();
    metrics.tunnelled = fight_.tunnelled() ? 1 : 0;
    metrics.weight_energy_j = fight_.weight_energy_j();
    return metrics;
  }

 private:
  /// The two pieces that the last blow made.
  void draw_cut(std::size_t seat, Canvas& canvas) const {
    constexpr double kPartingM = 0.12;
    const auto& [pieces, direction] = score_.cut_of(seat);
    const Vec2 to_left_m = Vec2{-direction.y, direction.x} * kPartingM;
    canvas.add_shape(pieces[0], {to_left_m + Vec2{0, kPartingM}}, kTunicColours[seat]);
    canvas.add_shape(pieces[1], {Vec2{0, kPartingM} - to_left_m}, kTunicColours[seat]);
  }

  Parameters settings_;
  World& world_;
  std::uint64_t seed_;
  DuelScore score_;
  Fight fight_;
};

}  // namespace

ScenarioType sword_duel_scenario() { return scenario_type<SwordDuel>(); }

}  // namespace feelbench::sword
