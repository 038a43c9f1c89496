#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/angle.hpp"
#include "feelbench/error.hpp"
#include "games/tops/arena_picture.hpp"
#include "games/tops/planar_top.hpp"
#include "games/tops/rigid_top.hpp"
#include "games/tops/scenarios.hpp"
#include "terrain/compose.hpp"
#include "terrain/shapes.hpp"

namespace feelbench::tops {
namespace {

enum class TopModel : std::uint8_t { planar, rigid3d };

/// The wall's foot is the x axis, and it rises towards +y.
struct WallRideParameters {
  double speed_m_s = 6;
  double approach_deg = 12;
  double slope_deg = 60;
  double wall_height_m = 2;
  double wall_thickness_m = 0.2;
  double hole_m = 0;
  TopModel model = TopModel::planar;
  TopTuning top;

  static void declare(Schema<WallRideParameters>& schema) {
    using Self = WallRideParameters;
    schema.add("speed_m_s", &Self::speed_m_s,
               {.unit = "m/s", .min = 0.1, .max = 50, .help = "Speed of the approach"});
    schema.add("approach_deg", &Self::approach_deg,
               {.unit = "deg", .min = 1, .max = 90, .help = "Angle to the wall; 90 is head-on"});
    schema.add("slope_deg", &Self::slope_deg,
               {.unit = "deg", .min = 5, .max = 89, .help = "Steepness of the wall's face"});
    schema.add("wall_height_m", &Self::wall_height_m,
               {.unit = "m", .min = 0.1, .max = 10, .help = "Height of its crest"});
    schema.add(
        "wall_thickness_m", &Self::wall_thickness_m,
        {.unit = "m", .max = 10, .help = "Width of its flat top, behind which it drops sheer"});
    schema.add("hole_m", &Self::hole_m,
               {.unit = "m", .max = 20, .help = "Width of a hole that runs along its back"});
    schema.add("model", &Self::model,
               {.choices = {"planar", "rigid3d"},
                .help = "A disc with a height of its own, or a 3D ball, which needs Bullet"});
    schema.include(&Self::top);
  }

  void require(const Capabilities& engine) const {
    if (model == TopModel::rigid3d && !engine.has_3d) {
      throw BadInput("model=rigid3d needs an engine that has 3D bodies; use engine=bullet");
    }
  }

  [[nodiscard]] double crest_m() const { return wall_height_m / std::tan(radians(slope_deg)); }

  [[nodiscard]] SamplerPtr terrain() const {
    constexpr double kStretch = 1e9;  // Makes a round hole a trench.
    SamplerPtr wall = make_shape(Wall{wall_height_m, crest_m(), wall_thickness_m});
    if (hole_m == 0) {
      return wall;
    }
    const SamplerPtr trench = moved(scaled(make_shape(Hole{hole_m / 2}), {.x = kStretch}),
                                    {.y_m = crest_m() + wall_thickness_m + kSheerM + hole_m / 2});
    return combine(Combination::add, {wall, trench});
  }

  /// Has grid lines along the wall's foot and its crest, so that the face is exact.
  [[nodiscard]] Heightfield grid() const {
    constexpr double kWidestCellM = 0.1;
    constexpr double kHalfSideM = 1000;
    return {.cell_m = {2, crest_m() / std::ceil(crest_m() / kWidestCellM)},
            .reach_m = {kHalfSideM, kHalfSideM},
            .highest_m = wall_height_m};
  }
};

enum class RideOutcome : std::uint8_t { bounce, ride, climb, tunnel };

struct WallRideMetrics {
  std::optional<RideOutcome> outcome;
  double ride_time_s = 0;
  double ride_length_m = 0;
  double height_gained_m = 0;
  double speed_kept = kNoValue;
  double air_distance_m = 0;
  int wall_hits = 0;
  int ring_out = 0;

  static void declare(MetricSchema<WallRideMetrics>& schema) {
    using Self = WallRideMetrics;
    schema.add("outcome", &Self::outcome,
               {.choices = {"bounce", "ride", "climb", "tunnel"},
                .help = "What its path did at the wall; none if time ran out first"});
    schema.add("ride_time_s", &Self::ride_time_s,
               {.unit = "s", .help = "Time on the face, more than 2 cm above the floor"});
    schema.add("ride_length_m", &Self::ride_length_m,
               {.unit = "m", .help = "Travel along the wall in that time"});
    schema.add("height_gained_m", &Self::height_gained_m,
               {.unit = "m", .help = "Its highest point above the floor"});
    schema.add("speed_kept", &Self::speed_kept,
               {.help = "Its speed in the plane at the end, as a share of the approach's"});
    schema.add("air_distance_m", &Self::air_distance_m,
               {.unit = "m", .help = "Travel off the ground, as seen from above"});
    schema.add("wall_hits", &Self::wall_hits, {.help = "Times that the probe turned it back"});
    schema.add("ring_out", &Self::ring_out, {.help = "1 if it came down in the hole"});
  }
};

/// One approach to a straight wall. The outcome is read from the path alone, whatever moved it.
class WallRide final : public Scenario {
 public:
  using Parameters = WallRideParameters;
  using Metrics = WallRideMetrics;

  static ScenarioInfo info() {
    return {.name = "wall_ride",
            .family = "tops",
            .help = "A top meets a sloped wall: bounce, ride, climb or tunnel (Dyzx)",
            .seats = {{"player",
                       Top::actions(),
                       TopState::observations(),
                       {{"ride", 0.1, "Metres ridden along the wall"},
                        {"ring_out", -1, "1 in the hole"}}}},
            .presets = {{"head_on", "Straight at the wall", {{"approach_deg", 90}}},
                        {"thin",
                         "Fast and head-on, at a steep, thin wall",
                         {{"approach_deg", 90}, {"slope_deg", 89}, {"speed_m_s", 18}}},
                        {"ramp",
                         "Off a low ramp, over a hole",
                         {{"approach_deg", 90},
                          {"slope_deg", 20},
                          {"wall_height_m", 0.5},
                          {"wall_thickness_m", 0},
                          {"hole_m", 2}}}},
            .defaults = {{"drag_per_s", 0}}};
  }

  WallRide(const Parameters& parameters, World& world, std::uint64_t /*seed*/)
      : parameters_(parameters), crest_m_(parameters.crest_m()) {
    const Vec2 velocity_m_s = rotated({parameters.speed_m_s, 0}, radians(parameters.approach_deg));
    const Vec2 start_m{0, -parameters.top.radius_m - velocity_m_s.y * kRunUpS};
    if (parameters.model == TopModel::planar) {
      top_ = std::make_unique<PlanarTop>(world, parameters.terrain(), parameters.top,
                                         TopLaunch{start_m, velocity_m_s});
    } else {
      top_ = std::make_unique<RigidTop>(world, parameters.terrain(), parameters.grid(),
                                        parameters.top, start_m, velocity_m_s);
    }
    last_ = top_->state();
  }

  void before_step(const Step& step) override { top_->before_step(step.dt_s, step.seats[0]); }

  void after_step(const Step& step) override {
    top_->after_step(step.dt_s);
    if (!over_) {
      record(step, top_->state());
      last_ = top_->state();
    }
  }

  [[nodiscard]] bool finished() const override { return over_; }

  void observe(std::size_t /*seat*/, std::span<double> observations) const override {
    top_->state().observe(observations);
  }

  void score(std::size_t /*seat*/, std::span<double> totals) const override {
    totals[0] = metrics_.ride_length_m;
    totals[1] = last_.fell ? 1 : 0;
  }

  void draw(const World& /*world*/, Canvas& canvas) const override {
    const TopState& top = top_->state();
    canvas.height = 8;
    canvas.centre = {top.position_m.x, std::clamp(0.0, top.position_m.y - 3, top.position_m.y + 3)};
    canvas.caption = "A top meets a wall, seen from above";
    draw_terrain(*parameters_.terrain(), canvas);
    const Vec2 aside_m{canvas.centre.x - 5, 0};
    canvas.marks.emplace_back(Canvas::Label{aside_m + Vec2{0, -1}, "floor"});
    canvas.marks.emplace_back(
        Canvas::Label{aside_m + Vec2{0, crest_m_ / 2}, "the wall's face", Canvas::kPaper});
    draw_top(top, parameters_.top.radius_m, Canvas::kPlayer, canvas);
    const double half_m = std::max(crest_m_, 1.3 * parameters_.wall_height_m) + 0.5;
    draw_section(*parameters_.terrain(), {top.position_m.x, crest_m_ / 2 - half_m},
                 {top.position_m.x, crest_m_ / 2 + half_m}, top, parameters_.top.radius_m,
                 metrics_.height_gained_m, canvas);
  }

  void trace(std::vector<Tracer>& tracers) const override {
    tracers.push_back({top_->state().position_m, Canvas::kPlayer, 3});
  }

  [[nodiscard]] Metrics measure() const {
    Metrics metrics = metrics_;
    if (!metrics.outcome && metrics.ride_time_s >= kShortestRideS &&
        metrics.ride_length_m >= 2 * parameters_.top.radius_m) {
      metrics.outcome = RideOutcome::ride;
    } else if (!metrics.outcome && turned_back_) {
      metrics.outcome = RideOutcome::bounce;
    }
    metrics.speed_kept = length(last_.velocity_m_s) / parameters_.speed_m_s;
    metrics.wall_hits = last_.wall_hits;
    metrics.ring_out = last_.fell ? 1 : 0;
    return metrics;
  }

 private:
  static constexpr double kRunUpS = 0.25;
  static constexpr double kOffFloorM = 0.02;
  static constexpr double kSettledMS = 0.01;
  static constexpr double kShortestRideS = 0.2;

  void watch_crest(const Waypoint& from, const Waypoint& to) {
    if (!metrics_.outcome && to.position_m.y > crest_m_) {
      const double share = (crest_m_ - from.position_m.y) / (to.position_m.y - from.position_m.y);
      const double below_m = parameters_.wall_height_m - std::lerp(from.z_m, to.z_m, share);
      metrics_.outcome =
          below_m > parameters_.top.clearance_m ? RideOutcome::tunnel : RideOutcome::climb;
    }
  }

  void record(const Step& step, const TopState& now) {
    const Vec2 travel_m = now.position_m - last_.position_m;
    const bool on_floor = now.z_m <= kOffFloorM;
    Waypoint from{last_.position_m, last_.z_m};
    for (const Waypoint& to : top_->waypoints()) {
      watch_crest(std::exchange(from, to), to);
    }
    watch_crest(from, {now.position_m, now.z_m});
    if (!now.grounded) {
      metrics_.air_distance_m += length(travel_m);
    } else if (!on_floor && !metrics_.outcome) {
      metrics_.ride_time_s += step.dt_s;
      metrics_.ride_length_m += std::abs(travel_m.x);
    }
    metrics_.height_gained_m = std::max(metrics_.height_gained_m, now.z_m);

    const bool leaving = now.velocity_m_s.y < 0;
    turned_back_ = turned_back_ || leaving || now.wall_hits > 0;
    const bool clear =
        metrics_.outcome || (leaving && now.position_m.y < -parameters_.top.radius_m);
    const bool has_landed = on_floor && now.vz_m_s > -kSettledMS;
    over_ = now.fell || (clear && has_landed && step.script_ended);
  }

  Parameters parameters_;
  double crest_m_;
  std::unique_ptr<Top> top_;
  TopState last_;
  Metrics metrics_;
  bool turned_back_ = false;
  bool over_ = false;
};

}  // namespace

ScenarioType wall_ride_scenario() { return scenario_type<WallRide>(); }

}  // namespace feelbench::tops
