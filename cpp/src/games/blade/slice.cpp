#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/angle.hpp"
#include "games/blade/pen.hpp"
#include "games/blade/scenarios.hpp"
#include "games/blade/slicer.hpp"
#include "games/blade/stroke_source.hpp"
#include "games/blade/tunnel_picture.hpp"
#include "scenario/trails.hpp"
#include "stroke/swept_surface.hpp"

namespace feelbench::blade {
namespace {

struct SliceParameters {
  SlicerSettings slicer;
  StrokeSource source;
  int enemies = 100;
  double enemy_radius_m = 1;
  double nearest_m = 8;
  double furthest_m = 60;

  static void declare(Schema<SliceParameters>& schema) {
    using Self = SliceParameters;
    schema.include(&Self::slicer);
    schema.include(&Self::source);
    schema.add("enemies", &Self::enemies, {.max = 10'000, .help = "Spread evenly over the screen"});
    schema.add("enemy_radius_m", &Self::enemy_radius_m,
               {.unit = "m", .min = 0.05, .max = 10, .help = "Of each enemy's sphere"});
    schema.add(
        "nearest_m", &Self::nearest_m,
        {.unit = "m", .min = -50, .max = 1000, .help = "Depths run from this; below 0 is behind"});
    schema.add("furthest_m", &Self::furthest_m,
               {.unit = "m", .min = -50, .max = 1000, .help = "To this, whichever is the greater"});
  }

  void prepare(Assets& assets) { source.prepare(assets); }
};

struct SliceMetrics {
  int hits = 0;
  int false_hits = 0;
  int misses = 0;
  std::optional<int> skipped;
  int points = 0;
  double direction_deg = kNoValue;
  double meant_deg = kNoValue;
  double direction_error_deg = kNoValue;
  std::optional<int> stroke_index;

  static void declare(MetricSchema<SliceMetrics>& schema) {
    using Self = SliceMetrics;
    schema.add("hits", &Self::hits, {.help = "Enemies that the stroke cuts in 3D, and were found"});
    schema.add("false_hits", &Self::false_hits, {.help = "Enemies that were found, but not cut"});
    schema.add("misses", &Self::misses, {.help = "Enemies that were cut, but not found"});
    schema.add("skipped", &Self::skipped,
               {.help = "Enemies on the hand's whole path that the frames' points do not cut"});
    schema.add("points", &Self::points, {.help = "In the stroke"});
    schema.add("direction_deg", &Self::direction_deg, {.unit = "deg", .help = "By the fit"});
    schema.add("meant_deg", &Self::meant_deg,
               {.unit = "deg", .help = "From the start of the hand's whole path to its end"});
    schema.add("direction_error_deg", &Self::direction_error_deg,
               {.unit = "deg", .help = "The angle between those two, from 0 to 180"});
    schema.add("stroke_index", &Self::stroke_index, {.help = "Which of a file's strokes, from 0"});
  }
};

/// Draws one gesture. The pointer rests at its start before, and at its end after.
class GestureHand final : public Bot {
 public:
  static constexpr double kStartS = 0.1;

  explicit GestureHand(const Gesture& gesture) : gesture_(gesture) {}

  void act(double at_s, std::span<const double> /*observations*/,
           std::span<double> actions) override {
    Pointer{gesture_.at_px(at_s - kStartS), at_s >= kStartS && !is_done(at_s)}.write(actions);
  }

  [[nodiscard]] bool is_done(double at_s) const { return at_s > kStartS + gesture_.duration_s(); }

 private:
  const Gesture& gesture_;
};

std::vector<Sphere> scatter_enemies(const SliceParameters& parameters, std::uint64_t seed) {
  const Camera camera = parameters.slicer.camera();
  Random random(seed, "scene");
  std::vector<Sphere> enemies;
  for (int i = 0; i < parameters.enemies; ++i) {
    const Vec2 pixel_px{kHalfScreenPx.x * random.between(-1, 1),
                        kHalfScreenPx.y * random.between(-1, 1)};
    const double depth_m = random.between(parameters.nearest_m, parameters.furthest_m);
    // Otherwise all of those beside the camera would engulf it.
    const double spread_m = std::max(std::abs(depth_m), 2 * parameters.enemy_radius_m);
    enemies.push_back(
        {{camera.point_at(pixel_px, spread_m).xy, depth_m}, parameters.enemy_radius_m});
  }
  return enemies;
}

/// One stroke over enemies that keep still, scored against the surface that it sweeps in 3D.
class SliceTrial final : public Scenario {
 public:
  using Parameters = SliceParameters;
  using Metrics = SliceMetrics;

  static ScenarioInfo info() {
    return {.name = "slice",
            .family = "blade",
            .help = "A stroke's direction, and the enemies that it hits (Gravity Blade)",
            .seats = {{"player",
                       Pointer::actions(),
                       {{"drawn", "", "Points of the stroke so far"},
                        {"enemy_x", "", "The pointer_x of the nearest enemy in sight, or 0"},
                        {"enemy_y", "", "Its pointer_y"}},
                       {{"hits", 1, "Enemies that were cut and found"}}}},
            .presets = {SlicerSettings::game_preset()},
            .defaults = {{"duration_s", 30}}};
  }

  SliceTrial(const Parameters& parameters, World& world, std::uint64_t seed)
      : fit_(parameters.slicer.methods.fit),
        meant_(parameters.source.make(seed)),
        hand_(meant_.gesture),
        enemies_(scatter_enemies(parameters, seed)),
        pen_(parameters.slicer.max_points),
        slicer_(parameters.slicer, world) {
    double largest_px = 0;
    for (const Sphere& enemy : enemies_) {
      const Disc disc = slicer_.camera().disc_of(enemy).value_or(Disc{});
      nearest_px_ = disc.radius_px > largest_px ? disc.centre_px : nearest_px_;
      largest_px = std::max(largest_px, disc.radius_px);
    }
  }

  [[nodiscard]] std::unique_ptr<Bot> default_bot(std::size_t /*seat*/) const override {
    return std::make_unique<GestureHand>(hand_);
  }

  void before_frame(const FrameStart& frame) override {
    std::array<double, Pointer::kActions> own_actions{};
    hand_.act(frame.at_s, {}, own_actions);
    // Between decisions, the hand's last actions are held.
    if (frame.at_s == 0 || !std::ranges::equal(held_, frame.seats[0])) {
      held_ = own_actions;
      is_own_hand_ = is_own_hand_ && std::ranges::equal(held_, frame.seats[0]);
    }
    if (pen_.sample(Pointer::read(frame.seats[0])) || (is_own_hand_ && hand_.is_done(frame.at_s))) {
      sliced_ = true;
      judge();
    }
  }

  void before_step(const Step& /*step*/) override {}

  [[nodiscard]] bool finished() const override { return sliced_; }

  void observe(std::size_t /*seat*/, std::span<double> observations) const override {
    observations[0] = static_cast<double>(pen_.points_px().size());
    observations[1] = nearest_px_.x / kHalfScreenPx.x;
    observations[2] = nearest_px_.y / kHalfScreenPx.y;
  }

  void score(std::size_t /*seat*/, std::span<double> totals) const override {
    totals[0] = metrics_.hits;
  }

  void draw(const World& /*world*/, Canvas& canvas) const override {
    constexpr double kHazeM = 90;
    show_screen(canvas);
    canvas.caption = sliced_
                         ? fmt::format("The stroke hit {} of the enemies, in orange", found_.size())
                         : "Draw a stroke through the enemies";
    std::vector<Sphere> furthest_first = enemies_;
    std::ranges::sort(furthest_first, std::greater(),
                      [](const Sphere& it) { return it.centre_m.z; });
    for (const Sphere& enemy : furthest_first) {
      const Colour colour = mixed(Canvas::kScenery, Canvas::kPaper, enemy.centre_m.z / kHazeM);
      draw_sphere(slicer_.camera(), enemy, colour, canvas);
    }
    for (const std::uint32_t index : found_) {
      draw_sphere(slicer_.camera(), enemies_[index], Canvas::kRival, canvas);
    }
    draw_stroke(pen_.points_px(), canvas);
  }

  [[nodiscard]] Metrics measure() const { return metrics_; }

 private:
  void judge() {
    const std::span<const Vec2> points_px = pen_.points_px();
    found_ = slicer_.hits(points_px, enemies_);
    const SweptSurface sampled(slicer_.camera(), points_px);
    const SweptSurface whole(slicer_.camera(), meant_.gesture.points_px);
    int skipped = 0;
    for (std::uint32_t i = 0; i < enemies_.size(); ++i) {
      const bool was_found = std::ranges::binary_search(found_, i);
      if (sampled.cuts(enemies_[i])) {
        ++(was_found ? metrics_.hits : metrics_.misses);
      } else {
        metrics_.false_hits += was_found ? 1 : 0;
        skipped += whole.cuts(enemies_[i]) ? 1 : 0;
      }
    }
    const double direction_rad = fit_stroke(points_px, fit_).value_or(kNoValue);
    metrics_.points = static_cast<int>(points_px.size());
    metrics_.direction_deg = degrees(direction_rad);
    if (is_own_hand_) {
      const double meant_rad = meant_.direction_rad.value_or(kNoValue);
      metrics_.skipped = skipped;
      metrics_.meant_deg = degrees(meant_rad);
      metrics_.direction_error_deg = degrees(std::abs(wrapped(direction_rad - meant_rad)));
      metrics_.stroke_index = meant_.index;
    }
  }

  StrokeFit fit_;
  MeantGesture meant_;
  GestureHand hand_;
  std::vector<Sphere> enemies_;
  Pen pen_;
  Slicer slicer_;
  Vec2 nearest_px_;
  std::span<const std::uint32_t> found_;
  std::array<double, Pointer::kActions> held_{};
  bool is_own_hand_ = true;  ///< False once a script or a person has moved the pointer instead.
  bool sliced_ = false;
  Metrics metrics_;
};

}  // namespace

ScenarioType slice_scenario() { return scenario_type<SliceTrial>(); }

}  // namespace feelbench::blade
