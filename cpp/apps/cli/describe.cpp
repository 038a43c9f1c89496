#include <fmt/core.h>

#include "commands.hpp"
#include "core/text.hpp"
#include "core/tree.hpp"
#include "feelbench/registry.hpp"
#include "files/bundled_files.hpp"
#include "files/metadata.hpp"
#include "files/own_code.hpp"
#include "terminal.hpp"

namespace feelbench::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string with_choices(const std::string& help, const std::vector<std::string>& choices) {
  return choices.empty() ? help : fmt::format("{}: {}", help, joined(choices));
}

Rows parameter_rows(const ScenarioType& type) {
  Rows rows;
  for (const Parameter& parameter : type.parameters) {
    const std::string value = to_text(parameter.default_value);
    rows.push_back({parameter.name, value.empty() ? "none" : value,
                    parameter.is_number()
                        ? fmt::format("{} to {} {}", parameter.min, parameter.max, parameter.unit)
                        : to_text(parameter.type),
                    with_choices(parameter.help, parameter.choices)});
  }
  return rows;
}

Rows metric_rows(const ScenarioType& type) {
  Rows rows;
  for (const Metric& metric : type.metrics) {
    rows.push_back({metric.name, metric.unit, with_choices(metric.help, metric.choices)});
  }
  return rows;
}

Rows preset_rows(const ScenarioType& type) {
  Rows rows;
  for (const Preset& preset : type.presets) {
    std::vector<std::string> values;
    values.reserve(preset.settings.size());
    for (const auto& [name, value] : preset.settings) {
      values.push_back(name + "=" + (is_nested(to_text(value)) ? "{...}" : to_text(value)));
    }
    rows.push_back({preset.name, with_choices(preset.help, values)});
  }
  return rows;
}

Rows seat_rows(const Seat& seat) {
  Rows rows;
  for (const Action& action : seat.actions) {
    rows.push_back(
        {action.name, action.kind == ActionKind::button ? "button" : "axis", action.help});
  }
  for (const Observation& observation : seat.observations) {
    rows.push_back({observation.name, "observed " + observation.unit, observation.help});
  }
  for (const RewardTerm& term : seat.rewards) {
    rows.push_back({term.name, fmt::format("reward {:+}", term.weight), term.help});
  }
  return rows;
}

void print_section(const std::string& title, const Rows& rows) {
  if (!rows.empty()) {
    print("\n" + title + "\n");
    print_columns(rows, "  ");
  }
}

}  // namespace

void list_scenarios(const Registry& registry) {
  Rows rows;
  for (const auto& type : registry.types()) {
    rows.push_back({type->name, type->family, type->help});
  }
  print_columns(rows);
}

void list_bundled_files() {
  Rows rows;
  for (const auto& [name, path] : bundled_files()) {
    rows.push_back({name, printable(path)});
  }
  print_columns(rows);
}

void describe_scenario(const Registry& registry, const std::string& name, bool as_json) {
  const std::shared_ptr<const ScenarioType> type = registry.find(as_code(name));
  if (as_json) {
    print(describe_json(*type));
    return;
  }
  print(fmt::format("{} ({}): {}\n", type->name, type->family, type->help));
  print_section("Parameters, with their defaults", parameter_rows(*type));
  print_section("Metrics", metric_rows(*type));
  print_section("Presets", preset_rows(*type));
  std::vector<std::string> alike;
  for (auto seat = type->seats.begin(); seat != type->seats.end(); ++seat) {
    alike.push_back(seat->name);
    if (seat + 1 == type->seats.end() || seat_rows(seat[1]) != seat_rows(*seat)) {
      print_section((alike.size() > 1 ? "Seats " : "Seat ") + joined(alike), seat_rows(*seat));
      alike.clear();
    }
  }
}

}  // namespace feelbench::cli
