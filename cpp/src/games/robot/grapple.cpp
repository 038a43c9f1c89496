#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/names.hpp"
#include "core/tree.hpp"
#include "feelbench/assets.hpp"
#include "games/character/ray_fan.hpp"
#include "games/robot/cave_bot.hpp"
#include "games/robot/cave_judge.hpp"
#include "games/robot/cave_picture.hpp"
#include "games/robot/cave_view.hpp"
#include "games/robot/scenarios.hpp"

namespace feelbench::robot {
namespace {

using character::Character;

struct GrappleParameters {
  std::string tree = "seeded";
  CavePlan plan;
  HookTuning hook;
  double pump_m_s2 = 6;
  bool swing_under = true;
  character::CharacterTuning character;
  std::shared_ptr<const Cave> own_cave;

  static void declare(Schema<GrappleParameters>& schema) {
    using Self = GrappleParameters;
    schema.add("cave", &Self::tree,
               {.is_tree = true,
                .check_tree = [](const std::string& given) { own_cave_in(given); },
                .help = "Solids of your own, or seeded"});
    schema.include(&Self::plan);
    schema.include(&Self::hook);
    schema.add("pump_m_s2", &Self::pump_m_s2,
               {.unit = "m/s^2",
                .max = 50,
                .help = "The push to the side at full stick, in a swing and until the landing"});
    schema.add("swing_under", &Self::swing_under,
               {.help = "Whether it can pass below the lowest solid, and not have fallen"});
    schema.include(&Self::character);
  }

  void prepare(Assets& assets) {
    if (is_nested(tree)) {
      own_cave = assets.get<Cave>("cave\n" + tree, [&] { return Asset<Cave>{own_cave_in(tree)}; });
      if (plan != CavePlan()) {
        assets.warn("chasms, difficulty and roofed have no effect on a cave of your own");
      }
    }
  }

 private:
  static std::shared_ptr<const Cave> own_cave_in(const std::string& tree) {
    if (is_nested(tree)) {
      return std::make_shared<Cave>(read_cave(tree));
    }
    find_name("cave", tree, std::array{std::string("seeded")});
    return nullptr;
  }
};

/// A platformer with a grappling hook. The engine moves the bodies and resolves their contacts.
class Grapple final : public Scenario {
 public:
  using Parameters = GrappleParameters;
  using Metrics = CaveMetrics;

  static ScenarioInfo info() {
    return {.name = "grapple",
            .family = "robot",
            .help = "Cross a cave with a grappling hook (Robotology, Umihara Kawase)",
            .seats = {seat()},
            .defaults = {{"duration_s", 90},
                         {"controller", "exact"},
                         {"gravity_m_s2", 20},
                         {"target_apex_m", 1.6},
                         {"fall_accel_m_s2", 0},
                         {"overspeed_brake", 0.3},
                         {"stiffness_n_m", 2e4},
                         {"damping_n_s_m", 500},
                         {"reel_m_s", 6},
                         {"reel_force_n", 5000}}};
  }

  Grapple(Parameters parameters, World& world, std::uint64_t seed)
      : settings_(std::move(parameters)),
        world_(world),
        cave_(settings_.own_cave ? settings_.own_cave
                                 : std::make_shared<Cave>(seeded_cave(settings_.plan, seed))),
        rocks_(*cave_, world),
        character_(world, settings_.character,
                   {.feet_m = cave_->start_m, .build = {Cave::kPlayerM}}),
        hook_(settings_.hook, rocks_, world) {
    world.set_gravity({0, -settings_.character.jump.gravity_m_s2});
  }

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t /*seat*/) const override {
    return make_cave_bot(settings_.hook, settings_.character.jump.gravity_m_s2);
  }

  /// No rock may get to the rope's end, in the player's middle, before the engine has seen it come.
  [[nodiscard]] double max_step_s(const Step& remaining) const override {
    constexpr double kMostTravelM = 0.3;
    constexpr double kGainedInAStepMS = 2;
    constexpr double kShortestS = 5e-4;
    const double own_s =
        is_swinging_ ? kAnyStep : character_.max_step_s(remaining, remaining.seats[0]);
    if (hook_.path() == nullptr && remaining.seats[0].actions[kFire] == 0) {
      return own_s;
    }
    const double fastest_m_s = hook_.path() == nullptr ? closing_m_s() : fastest_on_rope_m_s_;
    return std::min(own_s, std::max(kShortestS, kMostTravelM / (fastest_m_s + kGainedInAStepMS)));
  }

  void before_step(const Step& step) override {
    const SeatInput& input = step.seats[0];
    const bool was_taut = hook_.tension_n() > 0;
    work_trigger(input);
    rocks_.before_step(step);
    push_m_s2_ = {};
    if (is_swinging_) {
      character_.swing(step, input);
      push_m_s2_.x = input.actions[Character::kMove] * settings_.pump_m_s2;
    } else {
      character_.before_step(step, input);
    }
    before_ = player();
    is_releasing_ = is_swinging_ && was_taut && hook_.path() == nullptr;
    const Vec2 free_m_s2 = character_.grounded() ? Vec2{} : world_.gravity() + push_m_s2_;
    const RopeEnd end{before_.velocity_m_s, free_m_s2, character::kFigureMassKg};
    const Vec2 pull_n = hook_.before_step(end, input.actions[Character::kMoveY], step.dt_s);
    world_.apply_force(character_.body(), pull_n + push_m_s2_ * character::kFigureMassKg);
  }

  void after_step(const Step& step) override {
    now_s_ = step.end_s();
    character_.after_step(step);
    rocks_.after_step();
    ride_conveyor();
    is_swinging_ = !character_.grounded() && (is_swinging_ || hook_.tension_n() > 0);
    const Mishap mishap = hook_.after_step(player().position_m);
    fastest_on_rope_m_s_ =
        hook_.path() == nullptr ? 0 : std::max(fastest_on_rope_m_s_, closing_m_s());
    if (!finished()) {
      metrics_.pinches += mishap == Mishap::pinch ? 1 : 0;
      metrics_.tears += mishap == Mishap::tear ? 1 : 0;
      judge_.after_step(hook_, step.dt_s);
      watch_release(step.dt_s);
      watch_progress();
    }
  }

  void after_frame(const Frame& frame) override {
    shown_m_ = frame.shown_position_m(character_.body());
  }

  [[nodiscard]] bool finished() const override {
    return metrics_.outcome != CaveOutcome::unfinished;
  }

  void observe(std::size_t /*seat*/, std::span<double> observations) const override {
    CaveView::of(player(), character_.grounded(), hook_, rocks_).write(observations);
    rocks_.find_ranges(player().position_m, rays_, observations.subspan(CaveView::kObservations));
  }

  void score(std::size_t /*seat*/, std::span<double> totals) const override {
    totals[0] = metrics_.distance_m;
    totals[1] = metrics_.outcome == CaveOutcome::completed ? 1 : 0;
    totals[2] = metrics_.outcome == CaveOutcome::fell ? 1 : 0;
  }

  void draw(const World& /*world*/, Canvas& canvas) const override {
    constexpr Colour kFinish = 0x009e73;
    constexpr Vec2 kAheadM{4, 5.3};
    constexpr double kSlackM = 6;
    canvas.height = 17;
    canvas.centre = {
        shown_m_.x + kAheadM.x,
        std::clamp(cave_->start_m.y + kAheadM.y, shown_m_.y - kSlackM, shown_m_.y + kSlackM)};
    canvas.caption = fmt::format("{:.0f} m to go", std::max(0.0, cave_->finish_x_m - shown_m_.x));
    const Vec2 finish_m{cave_->finish_x_m, canvas.centre.y};
    const Vec2 half_m{0, canvas.height};
    canvas.marks.emplace_back(Canvas::Line{{finish_m - half_m, finish_m + half_m}, kFinish, 3});
    canvas.marks.emplace_back(Canvas::Label{finish_m - Vec2{1.3, 0}, "finish", kFinish});
    draw_rocks(rocks_, now_s_, canvas);
    draw_grappler(shown_m_, aim_, hook_, rocks_, settings_.hook.range_m, canvas);
  }

  void trace(std::vector<Tracer>& tracers) const override {
    tracers.push_back({shown_m_, Canvas::kPlayer, 2});
  }

  [[nodiscard]] Metrics measure() const { return metrics_; }

 private:
  static constexpr std::size_t kRays = 8;

  static Seat seat() {
    std::vector<Action> actions = Character::all_actions();
    actions[Character::kMove].help = "Run or swing left (-1) or right (1)";
    actions[Character::kMoveY].help = "Reel out (-1) or in (1)";
    actions.insert(actions.end(), {{"stick_x", ActionKind::axis, "Aim left (-1) or right (1)"},
                                   {"stick_y", ActionKind::axis,
                                    "Aim down (-1) or up (1); at rest, the aim stays"},
                                   {"fire", ActionKind::button, "Fire the hook; hold to hang on"}});
    std::vector<Observation> observations = CaveView::observations();
    character::RayFan(kRays).declare(observations);
    return {"player",
            std::move(actions),
            std::move(observations),
            {{"distance", 0.1, "Metres of the furthest point to the right"},
             {"completed", 5, "1 for crossing the cave"},
             {"fell", -5, "1 for falling out of it"}}};
  }

  [[nodiscard]] BodyState player() const { return world_.state(character_.body()); }

  [[nodiscard]] double closing_m_s() const {
    return length(player().velocity_m_s) + rocks_.fastest_m_s(player().position_m);
  }

  void work_trigger(const SeatInput& input) {
    constexpr double kDeadZone = 0.1;
    const Vec2 stick{input.actions[kAimX], input.actions[kAimY]};
    aim_ = length(stick) > kDeadZone ? stick / length(stick) : aim_;
    for (const ActionChange& change : input.changes) {
      if (change.action == kFire && change.value != 0) {
        hook_.fire(player().position_m, aim_);
        judge_.note_firing();
      } else if (change.action == kFire) {
        hook_.let_go();
      }
    }
  }

  void ride_conveyor() {
    for (std::size_t rock = 0; character_.grounded() && rock < rocks_.size(); ++rock) {
      if (character_.ground() == rocks_.body(rock)) {
        const Vec2 feet_m = player().position_m - Vec2{0, Cave::kPlayerM.y / 2};
        character_.ride(rocks_.state(rock).velocity_m_s + rocks_.belt_m_s(rock, feet_m));
      }
    }
  }

  /// Over the step that follows it, unless something then hits the player.
  void watch_release(double dt_s) {
    const auto has_player = [&](const Contact& it) {
      return it.a == character_.body() || it.b == character_.body();
    };
    if (is_releasing_ && std::ranges::none_of(world_.contacts(), has_player)) {
      const Vec2 free_m_s = before_.velocity_m_s + (world_.gravity() + push_m_s2_) * dt_s;
      const Vec2 now_m_s = player().velocity_m_s;
      const double gain_j_kg = dot(now_m_s - free_m_s, now_m_s + free_m_s) / 2;
      metrics_.release_gain_j =
          std::fmax(metrics_.release_gain_j, character::kFigureMassKg * gain_j_kg);
    }
  }

  void watch_progress() {
    constexpr double kAbyssM = 2;
    const BodyState now = player();
    metrics_.distance_m = std::max(metrics_.distance_m, now.position_m.x - cave_->start_m.x);
    metrics_.fastest_m_s = std::max(metrics_.fastest_m_s, length(now.velocity_m_s));
    // A hook in a loose rock can fall with it.
    const double rope_m = hook_.held() ? settings_.hook.range_m : 0;
    if (now.position_m.y < rocks_.lowest_m() - (settings_.swing_under ? kAbyssM + rope_m : 0)) {
      metrics_.outcome = CaveOutcome::fell;
    } else if (now.position_m.x >= cave_->finish_x_m) {
      metrics_.outcome = CaveOutcome::completed;
      metrics_.time_s = now_s_;
    }
  }

  Parameters settings_;
  World& world_;
  std::shared_ptr<const Cave> cave_;
  Rocks rocks_;
  Character character_;
  Hook hook_;
  character::RayFan rays_{kRays};
  Metrics metrics_;
  CaveJudge judge_{rocks_, metrics_};
  Vec2 aim_{0.6, 0.8};
  bool is_swinging_ = false;  ///< From when the rope takes its weight until it lands.
  bool is_releasing_ = false;
  BodyState before_;
  Vec2 push_m_s2_;
  double fastest_on_rope_m_s_ = 0;  ///< Kept, as a step that keeps changing drains a swing.
  double now_s_ = 0;
  Vec2 shown_m_ = player().position_m;
};

}  // namespace

ScenarioType grapple_scenario() { return scenario_type<Grapple>(); }

}  // namespace feelbench::robot
