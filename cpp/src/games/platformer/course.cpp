#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/tree.hpp"
#include "feelbench/assets.hpp"
#include "feelbench/error.hpp"
#include "games/character/ray_fan.hpp"
#include "games/platformer/course_judge.hpp"
#include "games/platformer/level_track.hpp"
#include "games/platformer/movement.hpp"
#include "games/platformer/ray_bot.hpp"
#include "games/platformer/route_player.hpp"
#include "games/platformer/scenarios.hpp"
#include "games/platformer/seeded_track.hpp"
#include "games/platformer/stage_picture.hpp"
#include "games/platformer/with_law.hpp"
#include "level/level_file.hpp"

namespace feelbench::platformer {
namespace {

struct CourseParameters {
  std::string tree = "ramp_up";
  LevelChoice level;
  InputNoise noise;
  Movement movement;
  TrackPlan plan;
  std::shared_ptr<const Track> track;  ///< Null if it is seeded.

  character::CharacterTuning& tuning() { return movement.character; }

  static void declare(Schema<CourseParameters>& schema) {
    schema.add("track", &CourseParameters::tree,
               {.is_tree = true,
                .check_tree = [](const std::string& given) { read_track(given); },
                .help = "Lines and boxes of your own, or one of " + joined(builtin_track_names())});
    schema.include(&CourseParameters::noise);
    schema.include(&CourseParameters::movement);
    schema.include(&CourseParameters::level);
    schema.include(&CourseParameters::plan);
  }

  void prepare(Assets& assets) {
    const bool is_seeded = tree == "seeded";
    if (is_seeded && level.path.empty()) {
      return;
    }
    if (plan != TrackPlan()) {
      assets.warn("obstacles, difficulty and slab_m have no effect, since the track is not seeded");
    }
    std::string key = "track\n" + tree;
    if (!level.path.empty()) {
      record_file(assets, level.path);
      if (!is_nested(tree) && !is_seeded && tree != CourseParameters().tree) {
        assets.warn(fmt::format("track={} has no effect, since the level takes its place", tree));
      }
      key += fmt::format("\n{}\n{}\n{}\n{}\n{}\n{}", level.path, level.name, level.tile_m,
                         level.solid_layers, level.one_way_layers, level.merge_tiles);
    }
    track = assets.get<Track>(key, [&] {
      const auto survey = level.path.empty() ? nullptr : std::make_unique<LevelSurvey>(level);
      return Asset<Track>{std::make_shared<Track>(read_track(tree, survey.get()))};
    });
    if (track->pieces.empty() && level.path.empty()) {
      throw BadInput("track needs lines or boxes to stand on, or a level");
    }
    constexpr std::size_t kMostTold = 10;
    for (std::size_t i = 0; i < std::min(kMostTold, track->repairs.size()); ++i) {
      assets.warn(track->repairs[i]);
    }
  }
};

std::vector<BodyId> lay(const Track& track, World& world) {
  std::vector<BodyId> bodies;
  bodies.reserve(track.pieces.size());
  for (const Piece& piece : track.pieces) {
    bodies.push_back(world.add_body(piece.def));
  }
  return bodies;
}

/// A short piece of level. The engine moves the character and what is loose, and resolves their
/// contacts. The game probes the ground, pushes the body and turns it.
class Course : public Scenario {
 public:
  using Parameters = CourseParameters;
  using Metrics = CourseMetrics;

  static ScenarioInfo info() {
    return {.name = "course",
            .family = "platformer",
            .help = "A test track for footing, slopes, rolling and wall jumps (In The Dark)",
            .seats = {{"player",
                       character::Character::all_actions(),
                       CharacterView::observations(),
                       {{"distance", 0.1, "Metres of the furthest point to the right"},
                        {"completed", 5, "1 for completing the track"},
                        {"fell", -5, "1 for falling off it"}}}},
            .presets = {Movement::rigid_body()},
            .defaults = {{"duration_s", 12},
                         {"controller", "exact"},
                         {"climb_speed_m_s", 3},
                         {"wall_jump", true}}};
  }

  Course(const Parameters& parameters, World& world, std::uint64_t seed)
      : parameters_(parameters),
        laid_(parameters.track ? Track() : seeded_track(parameters.plan, seed)),
        track_(parameters.track ? *parameters.track : laid_),
        world_(world),
        seed_(seed),
        pieces_(lay(track_, world)),
        level_(parameters.level.path.empty()
                   ? Level()
                   : world.add_level(parameters.level.path, parameters.level.options())),
        character_(world, parameters.movement.character,
                   {.feet_m = track_.start_m, .slippery = slippery()},
                   parameters.movement.skills()),
        judge_(world, character_),
        shown_m_(world.state(character_.body()).position_m) {
    world.set_gravity({0, -parameters.movement.character.jump.gravity_m_s2});
  }

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t /*seat*/) const override {
    return make_route_player(track_.route, parameters_.noise,
                             parameters_.movement.character.run_speed_m_s, player_random());
  }

  [[nodiscard]] double max_step_s(const Step& remaining) const override {
    return character_.max_step_s(remaining, remaining.seats[0]);
  }

  void before_step(const Step& step) override {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (const Piece& piece = track_.pieces[i]; piece.def.motion == Motion::kinematic) {
        const Vec2 way_m = piece.position_m(step.end_s()) - piece.position_m(step.start_s);
        world_.set_velocity(pieces_[i], way_m / step.dt_s);
      }
    }
    character_.before_step(step, step.seats[0]);
  }

  void after_step(const Step& step) override {
    constexpr double kPitM = 2;
    character_.after_step(step);
    if (finished()) {
      return;
    }
    judge_.after_step(step);
    const Vec2 feet_m =
        world_.state(character_.body()).position_m - Vec2{0, character::Character::kSizeM / 2};
    const bool has_rested =
        track_.rest_s && step.script_ended && judge_.rested_s() > *track_.rest_s;
    if (feet_m.y < track_.lowest_m - kPitM) {
      outcome_ = CourseOutcome::fell;
    } else if (has_rested || is_past_finish(feet_m)) {
      outcome_ = CourseOutcome::completed;
      time_s_ = step.end_s();
    }
  }

  void after_frame(const Frame& frame) override {
    shown_m_ = frame.shown_position_m(character_.body());
  }

  [[nodiscard]] bool finished() const override { return outcome_ != CourseOutcome::unfinished; }

  void observe(std::size_t /*seat*/, std::span<double> observations) const override {
    CharacterView::observe(world_, character_, observations);
  }

  void score(std::size_t /*seat*/, std::span<double> totals) const override {
    totals[0] = judge_.metrics().distance_m;
    totals[1] = outcome_ == CourseOutcome::completed ? 1 : 0;
    totals[2] = outcome_ == CourseOutcome::fell ? 1 : 0;
  }

  void draw(const World& world, Canvas& canvas) const override {
    constexpr Colour kIce = 0xb5dcea;
    follow_character(shown_m_, canvas);
    canvas.caption = "Track: " + (is_nested(parameters_.tree) ? "your own" : parameters_.tree);
    if (!parameters_.level.path.empty()) {
      canvas.caption = "Track: your level";
    }
    for (const std::optional<BodyId> ground : {level_.one_way, level_.solid}) {
      if (ground) {
        canvas.add_body(world, *ground, Canvas::kScenery);
      }
    }
    draw_finish(track_.finish_x_m, track_.finish_y_m, canvas);
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (track_.pieces[i].def.one_way) {
        canvas.add_body(world, pieces_[i], Canvas::kScenery);
        continue;
      }
      draw_solid(world.shape(pieces_[i]), world.state(pieces_[i]), world.motion(pieces_[i]),
                 track_.pieces[i].is_slippery() ? kIce : Canvas::kScenery, canvas);
    }
    draw_senses(canvas);
    draw_character(world, character_.body(), shown_m_, canvas);
  }

  void trace(std::vector<Tracer>& tracers) const override {
    const double curled_m = character::Character::kSizeM / 2 - parameters_.movement.roll.radius_m;
    tracers.push_back(
        trail_of(shown_m_ + Vec2{0, character_.rolled() ? curled_m : 0}, character_.jumping()));
  }

  [[nodiscard]] Metrics measure() const {
    Metrics metrics = judge_.metrics();
    metrics.outcome = outcome_;
    metrics.time_s = time_s_;
    return metrics;
  }

 protected:
  virtual void draw_senses(Canvas& /*canvas*/) const {}

  [[nodiscard]] const InputNoise& noise() const { return parameters_.noise; }
  [[nodiscard]] Random player_random() const { return {seed_, "player"}; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Vec2 middle_m() const { return world_.state(character_.body()).position_m; }

 private:
  [[nodiscard]] std::vector<BodyId> slippery() const {
    std::vector<BodyId> found;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      if (track_.pieces[i].is_slippery()) {
        found.push_back(pieces_[i]);
      }
    }
    return found;
  }

  /// On the far side of each line from the start.
  [[nodiscard]] bool is_past_finish(Vec2 feet_m) const {
    const auto is_past = [](std::optional<double> line_m, double from_m, double at_m) {
      return !line_m || (*line_m >= from_m ? at_m >= *line_m : at_m <= *line_m);
    };
    return (track_.finish_x_m || track_.finish_y_m) &&
           is_past(track_.finish_x_m, track_.start_m.x, feet_m.x) &&
           is_past(track_.finish_y_m, track_.start_m.y, feet_m.y);
  }

  Parameters parameters_;
  Track laid_;
  const Track& track_;
  World& world_;
  std::uint64_t seed_;
  std::vector<BodyId> pieces_;
  Level level_;
  character::Character character_;
  CourseJudge judge_;
  Vec2 shown_m_;
  CourseOutcome outcome_ = CourseOutcome::unfinished;
  double time_s_ = kNoValue;
};

/// The same with eyes, for a player that has not seen the track before.
class SeededCourse final : public Course {
 public:
  using Course::Course;

  static ScenarioInfo info() {
    ScenarioInfo info = Course::info();
    info.name = "seeded_course";
    info.help = "A new platformer level for each seed, seen through rays";
    character::RayFan(kCourseRays).declare(info.seats[0].observations);
    std::ranges::find(info.defaults, "duration_s", &Setting::name)->value = 60;
    info.defaults.push_back({"track", "seeded"});
    return info;
  }

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t /*seat*/) const override {
    return make_ray_bot(noise().timing_s, player_random());
  }

  void observe(std::size_t seat, std::span<double> observations) const override {
    Course::observe(seat, observations);
    rays_.observe(world(), middle_m(), observations.last(kCourseRays));
  }

 protected:
  void draw_senses(Canvas& canvas) const override { rays_.draw(world(), middle_m(), canvas); }

 private:
  character::RayFan rays_{kCourseRays};
};

}  // namespace

ScenarioType seeded_course_scenario() { return scenario_type<SeededCourse>(); }
ScenarioType course_scenario() { return scenario_type<Course>(); }
PrepareWithLaw course_with_law() { return prepare_with_law<Course>; }

}  // namespace feelbench::platformer
