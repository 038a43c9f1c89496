#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "feelbench/random.hpp"
#include "games/robot/scenarios.hpp"
#include "games/robot/simbicon.hpp"
#include "games/robot/walkway.hpp"

namespace feelbench::robot {
namespace {

enum class BipedControl : std::uint8_t { gait, joints };

struct BipedParameters {
  BipedControl control = BipedControl::gait;
  GaitTuning gait;
  ServoTuning servo;
  double start_speed_m_s = 0.5;
  Walkway walkway;

  static void declare(Schema<BipedParameters>& schema) {
    using Self = BipedParameters;
    schema.add("control", &Self::control,
               {.choices = {"gait", "joints"},
                .help = "Whether the actions steer the gait, or set the joints' targets"});
    schema.include(&Self::gait);
    schema.include(&Self::servo);
    schema.add("start_speed_m_s", &Self::start_speed_m_s,
               {.unit = "m/s", .max = 3, .help = "Of the hips; the seed varies it by 20%"});
    schema.include(&Self::walkway);
  }
};

struct BipedMetrics {
  double distance_m = 0;
  int fell = 0;
  double speed_m_s = kNoValue;
  double cost_of_transport = kNoValue;
  int strides = 0;
  double survived_push_n = 0;
  double max_joint_error_m = 0;

  static void declare(MetricSchema<BipedMetrics>& schema) {
    using Self = BipedMetrics;
    schema.add("distance_m", &Self::distance_m,
               {.unit = "m", .help = "Of the torso, to the right"});
    schema.add("fell", &Self::fell, {.help = "1 if the torso or a thigh met the ground"});
    schema.add("speed_m_s", &Self::speed_m_s, {.unit = "m/s", .help = "The mean"});
    schema.add("cost_of_transport", &Self::cost_of_transport,
               {.help = "The joints' work, braking included, over weight times distance"});
    schema.add("strides", &Self::strides, {.help = "Changes of the swing leg"});
    schema.add("survived_push_n", &Self::survived_push_n,
               {.unit = "N", .help = "The last push that it outlasted, to the next or by 3 s"});
    schema.add("max_joint_error_m", &Self::max_joint_error_m,
               {.unit = "m", .help = "The widest gap in a joint at the end of any frame"});
  }
};

Seat biped_seat() {
  Seat seat{"player",
            {{"move", ActionKind::axis, "control=gait: slower (-1) or faster (1)"}},
            {{"x_m", "m", "Position of the torso"},
             {"y_m", "m", "Its height"},
             {"tilt_rad", "rad", "Its angle, anticlockwise"},
             {"vx_m_s", "m/s", "Its speed to the right"},
             {"vy_m_s", "m/s", "Its speed upwards"},
             {"spin_rad_s", "rad/s", "Its spin"}},
            {{"distance", 1, "Metres to the right"},
             {"work", -0.0005, "Joules of the joints' work"},
             {"fell", -10, "1 for a fall"}}};
  for (const std::string leg : {"left_", "right_"}) {
    for (const char* part : {"hip", "knee", "ankle"}) {
      seat.actions.push_back(
          {leg + part + "_target", ActionKind::axis,
           "control=joints: from its lower limit (-1), by straight, to its upper"});
      seat.observations.push_back({leg + part + "_rad", "rad", "The joint's angle"});
      seat.observations.push_back({leg + part + "_rad_s", "rad/s", "Its speed"});
    }
    seat.observations.push_back({leg + "foot_down", "", "1 while the foot is on the ground"});
  }
  return seat;
}

/// SIMBICON's walker. The engine moves the links, holds the joints and resolves the feet. The game
/// gives only joint torques, and the pushes.
class Biped final : public Scenario {
 public:
  using Parameters = BipedParameters;
  using Metrics = BipedMetrics;

  static ScenarioInfo info() {
    return {.name = "biped",
            .family = "robot",
            .help = "A seven-link walker that balances by joint torques alone (SIMBICON)",
            .seats = {biped_seat()},
            .defaults = {{"duration_s", 10}, {"stepping", "fixed"}, {"physics_hz", 240}}};
  }

  Biped(const Parameters& parameters, World& world, std::uint64_t seed)
      : settings_(parameters),
        world_(world),
        random_(seed, "scene"),
        ways_(seed, "pushes"),
        ground_(parameters.walkway.build(world, seed)),
        walker_(world, parameters.servo, parameters.walkway.friction,
                parameters.start_speed_m_s * random_.between(0.8, 1.2)),
        simbicon_(parameters.gait),
        push_at_s_(next_push_s()) {
    world.set_gravity({0, -9.8});
  }

  void before_step(const Step& step) override {
    const std::span<const double> actions = step.seats[0].actions;
    if (settings_.control == BipedControl::gait) {
      simbicon_.before_step(world_, walker_, actions[0]);
    } else {
      for (std::size_t i = 0; i < walker_.joints().size(); ++i) {
        const auto [lower_rad, upper_rad] = Walker::kLimits.at(i % 3);
        const double share = actions[1 + i];
        walker_.bend(i / 3, static_cast<Walker::Part>(i % 3),
                     share * (share < 0 ? -lower_rad : upper_rad));
      }
    }
    push(step);
  }

  void after_step(const Step& step) override {
    if (finished()) {
      return;
    }
    if (settings_.control == BipedControl::gait) {
      simbicon_.after_step(walker_, step.dt_s);
    }
    work_j_ += walker_.work_j(step.dt_s);
    elapsed_s_ = step.end_s();
    metrics_.distance_m = world_.state(walker_.torso()).position_m.x;
    const std::array uppers = {walker_.torso(), walker_.link(0, Walker::kHip),
                               walker_.link(1, Walker::kHip)};
    const bool is_down =
        std::ranges::any_of(uppers, [&](BodyId it) { return walker_.touches_ground(it); });
    metrics_.fell = is_down ? 1 : 0;
  }

  void after_frame(const Frame& /*frame*/) override {
    for (const Joint& joint : walker_.joints()) {
      const double gap_m = length(joint.a.point_m(world_) - joint.b.point_m(world_));
      metrics_.max_joint_error_m = std::max(metrics_.max_joint_error_m, gap_m);
    }
  }

  [[nodiscard]] bool finished() const override {
    constexpr double kMarginM = 5;
    return metrics_.fell == 1 || metrics_.distance_m > Walkway::kEndM - kMarginM ||
           metrics_.distance_m < kMarginM - Walkway::kEndM / 4;
  }

  void observe(std::size_t /*seat*/, std::span<double> observations) const override {
    const auto [at_m, angle_rad, velocity_m_s, spin_rad_s] = world_.state(walker_.torso());
    auto next = std::ranges::copy(std::array{at_m.x, at_m.y, angle_rad, velocity_m_s.x,
                                             velocity_m_s.y, spin_rad_s},
                                  observations.begin())
                    .out;
    for (std::size_t leg = 0; leg < 2; ++leg) {
      for (const Joint& joint : walker_.joints().subspan(3 * leg, 3)) {
        *next++ = joint.angle_rad(world_);
        *next++ = joint.spin_rad_s(world_);
      }
      *next++ = walker_.touches_ground(walker_.link(leg, Walker::kAnkle)) ? 1 : 0;
    }
  }

  void score(std::size_t /*seat*/, std::span<double> totals) const override {
    totals[0] = metrics_.distance_m;
    totals[1] = work_j_;
    totals[2] = metrics_.fell;
  }

  void draw(const World& world, Canvas& canvas) const override {
    constexpr Colour kFarLeg = 0x9cc8e0;
    const Vec2 torso_m = world.state(walker_.torso()).position_m;
    canvas.height = 2.6;
    canvas.centre = {torso_m.x - 0.6, std::clamp(0.95, torso_m.y - 0.7, torso_m.y + 0.3)};
    canvas.caption = fmt::format("{:.1f} m{}; orange marks a contact", metrics_.distance_m,
                                 settings_.control == BipedControl::gait
                                     ? fmt::format(" in {} strides", simbicon_.strides())
                                     : "");
    for (const BodyId slab : ground_) {
      canvas.add_shape(world.shape(slab), world.state(slab), Canvas::kScenery);
    }
    for (int i = -3; i <= 3; ++i) {
      const double x_m = std::round(torso_m.x) + i;
      canvas.marks.emplace_back(
          Canvas::Label{{x_m, canvas.centre.y - 1.1}, fmt::format("{:.0f} m", x_m + 0.0)});
    }
    for (const Joint& joint : walker_.joints()) {
      const bool is_far = &joint < &walker_.joint(1, Walker::kHip);
      canvas.add_shape(world.shape(joint.b.body), world.state(joint.b.body),
                       is_far ? kFarLeg : Canvas::kPlayer);
    }
    canvas.add_shape(world.shape(walker_.torso()), world.state(walker_.torso()), Canvas::kPlayer);
    draw_joints(world, walker_.joints(), canvas);
    draw_contacts(world, canvas);
    draw_push(torso_m, canvas);
  }

  void trace(std::vector<Tracer>& tracers) const override {
    tracers.push_back(
        {world_.state(walker_.link(1, Walker::kAnkle)).position_m, Canvas::kPlayer, 3});
  }

  [[nodiscard]] Metrics measure() const {
    constexpr double kLeastWalkM = 0.1;
    constexpr double kRecoveryS = 3;
    Metrics metrics = metrics_;
    metrics.strides = simbicon_.strides();
    const bool has_recovered = metrics.fell == 0 && elapsed_s_ > pushed_s_ + kRecoveryS;
    if (const int survived = pushes_begun() - (has_recovered ? 0 : 1); survived > 0) {
      metrics.survived_push_n = settings_.walkway.force_n(survived - 1);
    }
    if (elapsed_s_ > 0) {
      metrics.speed_m_s = metrics.distance_m / elapsed_s_;
    }
    if (std::abs(metrics.distance_m) > kLeastWalkM) {
      const double weight_n = -world_.gravity().y * Walker::kMassKg;
      metrics.cost_of_transport = work_j_ / (weight_n * std::abs(metrics.distance_m));
    }
    return metrics;
  }

 private:
  [[nodiscard]] int pushes_begun() const { return pushes_ + (pushed_s_ > push_at_s_ ? 1 : 0); }

  double next_push_s() {
    constexpr double kStrideS = 0.5;
    return (pushes_ + 1) * settings_.walkway.push_every_s + random_.between(0, kStrideS);
  }

  /// The step gets its share of the push's impulse.
  void push(const Step& step) {
    const Walkway& walkway = settings_.walkway;
    const double until_s = push_at_s_ + walkway.push_s;
    const double during_s = std::min(step.end_s(), until_s) - std::max(step.start_s, push_at_s_);
    if (during_s > 0 && !finished()) {
      if (pushes_begun() == pushes_) {
        const bool is_turned = walkway.push_either_way && ways_.unit() < 0.5;
        push_n_ = walkway.force_n(pushes_) * (is_turned ? -1 : 1);
      }
      world_.apply_force(walker_.torso(), {push_n_ * during_s / step.dt_s, 0});
      pushed_s_ = step.end_s();
    }
    if (step.end_s() >= until_s) {
      ++pushes_;
      push_at_s_ = next_push_s();
    }
  }

  void draw_push(Vec2 torso_m, Canvas& canvas) const {
    constexpr double kShownS = 0.3;
    if (push_n_ != 0 && elapsed_s_ < pushed_s_ + kShownS) {
      const Vec2 back_m{push_n_ > 0 ? -0.15 : 0.15, 0};
      canvas.marks.emplace_back(
          Canvas::Line{{torso_m + back_m * 4, torso_m + back_m}, Canvas::kRival, 5});
      canvas.marks.emplace_back(Canvas::Label{torso_m + back_m * 3 + Vec2{0, 0.1},
                                              fmt::format("{:.0f} N", std::abs(push_n_))});
    }
  }

  Parameters settings_;
  World& world_;
  Random random_;
  Random ways_;
  std::vector<BodyId> ground_;
  Walker walker_;
  Simbicon simbicon_;
  int pushes_ = 0;
  double push_at_s_;
  double push_n_ = 0;  ///< The latest.
  double pushed_s_ = -kAnyStep;
  Metrics metrics_;
  double work_j_ = 0;
  double elapsed_s_ = 0;
};

}  // namespace

ScenarioType biped_scenario() { return scenario_type<Biped>(); }

}  // namespace feelbench::robot
