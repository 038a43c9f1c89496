#include <cmath>
#include <map>

#include "feelbench/random.hpp"
#include "support/checks.hpp"
#include "support/results.hpp"

// These walk the registry, so a new scenario is tested as soon as it is added.

namespace feelbench {
namespace {

// A draw takes five times as long under the sanitizers.
#ifdef __SANITIZE_ADDRESS__
constexpr int kDraws = 60;
#else
constexpr int kDraws = 300;
#endif

/// Each end of a range is drawn often, since that is where faults are.
Value draw(const Parameter& parameter, Random& random) {
  if (parameter.type == ValueType::choice) {
    return parameter.choices[random.below(parameter.choices.size())];
  }
  if (parameter.type == ValueType::boolean) {
    return random.unit() < 0.5;
  }
  if (!parameter.is_number()) {
    return parameter.default_value;
  }
  const double share = std::clamp(random.between(-0.2, 1.2), 0.0, 1.0);
  const double number = std::lerp(parameter.min, parameter.max, share * share * share);
  return parameter.type == ValueType::integer ? std::round(number) : number;
}

void expect_finite(const Results& results) {
  for (const Row& row : results.rows()) {
    EXPECT_TRUE(std::ranges::none_of(row.result.metrics, [](double x) { return std::isinf(x); }));
    EXPECT_TRUE(std::ranges::all_of(row.result.trace, [](double x) { return std::isfinite(x); }));
  }
}

/// Any other refusal of values from the declared ranges is a failure.
bool is_a_valid_combination(const Sweep& sweep, Engine engine) {
  const std::string refused = refusal([&] { Plan(builtin_scenarios(), sweep); });
  const bool lacks_3d = !capabilities_of(engine).has_3d && refused.ends_with("use engine=bullet");
  return !lacks_3d && !refused.starts_with("score_from must be");
}

class EveryScenario : public EngineTest {
 protected:
  /// The defaults and every preset, on uneven frames.
  static Sweep presets_of(const ScenarioType& type) {
    Sweep sweep{type.name, {{"engine", engine_name()}, {"jitter", 0.3}}, {}, 3};
    for (const Preset& preset : type.presets) {
      sweep.axes.resize(1, {{"preset"}});
      sweep.axes.front().values.emplace_back(preset.name);
    }
    shrink_maps(type, sweep, 64);
    if (std::ranges::count(type.parameters, "health", &Parameter::name) > 0) {
      sweep.settings.push_back({"health", 3});
    }
    if (type.family == "task") {
      sweep.settings.push_back({"duration_s", 5});
    }
    return sweep;
  }

  static Sweep random_sweep(const ScenarioType& type, int seed) {
    Random random(seed, "parameters");
    const double share_drawn = random.unit();
    Sweep sweep{.scenario = type.name, .first_seed = seed};
    double fastest_hz = 1;
    for (const Parameter& parameter : type.parameters) {
      if (random.unit() < share_drawn) {
        sweep.settings.push_back({parameter.name, draw(parameter, random)});
        if (parameter.name == "fps" || parameter.name == "physics_hz") {
          fastest_hz = std::max(fastest_hz, std::get<double>(sweep.settings.back().value));
        }
      }
    }
    sweep.settings.push_back({"engine", engine_name()});
    // The seats share a budget of steps and of passes in each, which is large for one draw in ten.
    // A scene of tens of bodies gets a tenth of it.
    const bool is_crowded = type.family == "robot" || type.family == "task" || type.name == "chase";
    const double steps = (seed % 10 == 0 ? 20'000.0 : 1'000.0) / (is_crowded ? 10 : 1);
    const double longest_s =
        steps / fastest_hz / std::max(1.0, static_cast<double>(type.seats.size()));
    sweep.settings.push_back(
        {"duration_s", random.between(0.001, std::min(is_crowded ? 0.5 : 2.0, longest_s))});
    cap(sweep, "hitch_s", longest_s);
    cap(sweep, "solver_iterations", steps / 20);
    cap(sweep, "box2d_position_iterations", steps / 20);
    cap(sweep, "bond_iterations", steps / 20);
    shrink_maps(type, sweep, std::round(random.between(8, 40)));
    return sweep;
  }

  static void cap(Sweep& sweep, const std::string& name, double most) {
    const auto setting = std::ranges::find(sweep.settings, name, &Setting::name);
    if (setting != sweep.settings.end()) {
      setting->value = std::min(std::get<double>(setting->value), most);
    }
  }

  /// A full-sized map takes as long to make as a thousand episodes, and has tests of its own.
  static void shrink_maps(const ScenarioType& type, Sweep& sweep, double side_px) {
    if (std::ranges::count(type.parameters, "map_px", &Parameter::name) > 0) {
      sweep.settings.push_back({"map_px", side_px});
    }
  }
};
ON_EVERY_ENGINE(EveryScenario);

// Gymnasium issue 728 and bullet3 issue 2639: one seed, different episodes.
TEST_P(EveryScenario, RepeatsBitForBitOnAnyThreadAndTracedOrNot) {
  for (const auto& type : builtin_scenarios().types()) {
    const Results first(presets_of(*type));
    const Results again(presets_of(*type), builtin_scenarios(), {.threads = 4, .trace = true});
    for (const Row& row : first.rows()) {
      const EpisodeResult& repeat = again.rows().at(row.index).result;
      EXPECT_EQ(row.result.state_hash, repeat.state_hash) << type->name;
      EXPECT_THAT(row.result.metrics,
                  testing::Pointwise(testing::NanSensitiveDoubleNear(0), repeat.metrics));
    }
    EXPECT_NE(first.rows()[0].result.state_hash, first.rows()[1].result.state_hash) << type->name;
  }
}

TEST_P(EveryScenario, StaysFiniteWithItsDefaultsAndPresets) {
  for (const auto& type : builtin_scenarios().types()) {
    SCOPED_TRACE(type->name);
    const Results results(presets_of(*type), builtin_scenarios(), {.trace = true});
    expect_finite(results);
    for (const Row& row : results.rows()) {
      EXPECT_NE(row.result.status, Status::diverged);
    }
  }
}

TEST_P(EveryScenario, SurvivesRandomParametersFromItsDeclaredRanges) {
  for (const auto& type : builtin_scenarios().types()) {
    int diverged = 0;
    // A task has only the common parameters, which its game has been through.
    const int draws = type->family == "task" ? kDraws / 10 : kDraws;
    for (int seed = 0; seed < draws; ++seed) {
      SCOPED_TRACE(type->name + ", seed " + std::to_string(seed));
      const Sweep sweep = random_sweep(*type, seed);
      if (!is_a_valid_combination(sweep, GetParam())) {
        continue;
      }
      const Results results(sweep, builtin_scenarios(), {.threads = 1, .trace = true});
      expect_finite(results);
      diverged += results.rows()[0].result.status == Status::diverged ? 1 : 0;
    }
    EXPECT_LE(diverged, draws / 20) << type->name << " declares ranges that it cannot run";
  }
}

// Softness changes whatever Bullet solves, and ERP changes any joint.
TEST(EveryScenarioAsDeclared, GivesTheSolverTheWorkThatItsLabelSays) {
  const std::map<std::string, Setting> at_its_busiest = {{"wall_ride", {"model", "rigid3d"}},
                                                         {"rope", {"model", "chain"}},
                                                         {"slice", {"hit_test", "raycast"}}};
  for (const auto& type : builtin_scenarios().types()) {
    const auto is_changed_by = [&](const std::string& name) {
      Sweep sweep{type->name, {{"engine", "bullet"}}, {{{name}, {0.01, 0.05}}}};
      if (const auto found = at_its_busiest.find(type->name); found != at_its_busiest.end()) {
        sweep.settings.push_back(found->second);
      }
      const Results results(sweep);
      return results.rows()[0].result.state_hash != results.rows()[1].result.state_hash;
    };
    EXPECT_EQ(is_changed_by("bullet_cfm"), type->solver_work != SolverWork::none) << type->name;
    EXPECT_EQ(is_changed_by("bullet_joint_erp"), type->solver_work == SolverWork::joints)
        << type->name;
  }
}

TEST(EveryScenarioAsDeclared, ExplainsEachParameterAndMetric) {
  for (const auto& type : builtin_scenarios().types()) {
    for (const Parameter& parameter : type->parameters) {
      EXPECT_NE(parameter.help, "") << parameter.name;
      EXPECT_TRUE(!parameter.is_number() || parameter.min < parameter.max) << parameter.name;
    }
    for (const Metric& metric : type->metrics) {
      EXPECT_NE(metric.help, "") << metric.name;
    }
  }
}

}  // namespace
}  // namespace feelbench
