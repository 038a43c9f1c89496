#include "support/puck.hpp"

#include "feelbench/world.hpp"

namespace feelbench {
namespace {

class Puck final : public Scenario {
 public:
  struct Parameters {
    double force_n = 0;
    double spring_n_m = 0;
    double spin_rad_s = 0;
    double longest_step_s = 10;
    std::string label;

    static void declare(Schema<Parameters>& schema) {
      schema.add("force_n", &Parameters::force_n, {.max = 100});
      schema.add("spring_n_m", &Parameters::spring_n_m, {.max = 1e12});
      schema.add("spin_rad_s", &Parameters::spin_rad_s, {.max = 1000});
      schema.add("longest_step_s", &Parameters::longest_step_s, {.max = 10});
      schema.add("label", &Parameters::label, {});
    }
  };

  struct Metrics {
    double speed_m_s = 0;
    double simulated_s = 0;
    double shown_x_m = 0;
    int presses = 0;
    double pressed_s = kNoValue;

    static void declare(MetricSchema<Metrics>& schema) {
      schema.add("speed_m_s", &Metrics::speed_m_s, {});
      schema.add("simulated_s", &Metrics::simulated_s, {});
      schema.add("shown_x_m", &Metrics::shown_x_m, {});
      schema.add("presses", &Metrics::presses, {});
      schema.add("pressed_s", &Metrics::pressed_s, {});
    }
  };

  static ScenarioInfo info() {
    return {.name = "puck",
            .seats = {{"player", {{"press", ActionKind::button}}, {{"x_m", "m"}}}},
            .defaults = {{"duration_s", 1}}};
  }

  Puck(const Parameters& parameters, World& world, std::uint64_t /*seed*/)
      : parameters_(parameters),
        world_(world),
        disc_(
            world.add_body({.shape = Circle{}, .state = {{}, 0, {1, 0}, parameters.spin_rad_s}})) {}

  [[nodiscard]] double max_step_s(const Step& /*remaining*/) const override {
    return parameters_.longest_step_s;
  }

  void before_step(const Step& step) override {
    const double x_m = world_.state(disc_).position_m.x;
    world_.apply_force(disc_, {parameters_.force_n - parameters_.spring_n_m * x_m, 0});
    for (const ActionChange& change : step.seats[0].changes) {
      if (change.value != 0) {
        ++metrics_.presses;
        metrics_.pressed_s = step.start_s + change.offset_s;
      }
    }
  }

  void after_step(const Step& step) override {
    metrics_.simulated_s = step.end_s();
    metrics_.speed_m_s = world_.state(disc_).velocity_m_s.x;
  }

  void after_frame(const Frame& frame) override {
    metrics_.shown_x_m = frame.shown_position_m(disc_).x;
  }

  void observe(std::size_t /*seat*/, std::span<double> observations) const override {
    observations[0] = world_.state(disc_).position_m.x;
  }

  [[nodiscard]] Metrics measure() const { return metrics_; }

 private:
  Parameters parameters_;
  World& world_;
  BodyId disc_;
  Metrics metrics_;
};

}  // namespace

const Registry& puck_registry() {
  static const Registry registry = [] {
    Registry only_puck;
    only_puck.add(scenario_type<Puck>());
    return only_puck;
  }();
  return registry;
}

}  // namespace feelbench
