#pragma once

#include <span>
#include <vector>

#include "feelbench/parameter.hpp"
#include "feelbench/seat.hpp"

namespace feelbench {

/// The events of one entry of a script: `at_s`, perhaps `seat`, and a value for each of its
/// actions.
Script script_events(std::span<const Setting> fields);

/// Looks up a script's seats and actions, and checks its times and values. Throws BadInput.
std::vector<InputEvent> resolve_script(const Script& script, std::span<const Seat> seats);

/// A seat by its name or index, or the first for no name. Throws BadInput.
std::size_t find_seat(const std::string& name, std::span<const Seat> seats);

}  // namespace feelbench
