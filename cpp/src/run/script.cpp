#include "run/script.hpp"

#include <optional>
#include <tuple>

#include "core/names.hpp"
#include "core/text.hpp"
#include "core/timing.hpp"

namespace feelbench {
namespace {

double number_of(const std::string& name, const Value& value) {
  if (const auto* pressed = std::get_if<bool>(&value)) {
    return *pressed ? 1 : 0;
  }
  const std::optional<double> number = parse_number(to_text(value));
  if (!number) {
    throw BadInput(in_quotes(name) + " must be a number, not " + in_quotes(to_text(value)));
  }
  return *number;
}

double accept(const Action& action, double value) {
  const bool is_button = action.kind == ActionKind::button;
  const Parameter range{.name = action.name,
                        .type = is_button ? ValueType::integer : ValueType::real,
                        .min = is_button ? 0.0 : -1.0,
                        .max = 1};
  std::ignore = range.accept(value);
  return value;
}

}  // namespace

std::size_t find_seat(const std::string& name, std::span<const Seat> seats) {
  if (seats.empty()) {
    throw BadInput("this scenario takes no input, so no script or policy can play it");
  }
  for (std::size_t index = 0; index < seats.size(); ++index) {
    if (name.empty() || name == std::to_string(index)) {
      return index;
    }
  }
  return find_name("seat", name, names_of(seats));
}

Script script_events(std::span<const Setting> fields) {
  Script events;
  std::optional<double> at_s;
  std::string seat;
  for (const auto& [name, value] : fields) {
    if (lowercase(name) == "at_s") {
      at_s = number_of(name, value);
    } else if (lowercase(name) == "seat") {
      seat = to_text(value);
    } else {
      events.push_back({.action = name, .value = number_of(name, value)});
    }
  }
  if (!at_s || events.empty()) {
    throw BadInput("a script event needs at_s and at least one action, such as jump = 1");
  }
  for (ScriptEvent& event : events) {
    event.at_s = *at_s;
    event.seat = seat;
  }
  return events;
}

std::vector<InputEvent> resolve_script(const Script& script, std::span<const Seat> seats) {
  if (seats.empty()) {
    throw BadInput("this scenario takes no input, so it cannot have a script");
  }
  const Parameter time{.name = "at_s", .unit = "s", .max = kLongestEpisodeS};
  std::vector<InputEvent> events;
  for (const ScriptEvent& event : script) {
    const std::size_t seat = find_seat(event.seat, seats);
    const std::size_t action = find_name("action", event.action, names_of(seats[seat].actions));
    events.push_back({std::get<double>(time.accept(event.at_s)), seat, action,
                      accept(seats[seat].actions[action], event.value)});
  }
  return events;
}

}  // namespace feelbench
