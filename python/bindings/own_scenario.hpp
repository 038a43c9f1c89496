#pragma once

#include <pybind11/pybind11.h>

#include <memory>

#include "feelbench/registry.hpp"

// Scenarios and players that are written in Python. They take the GIL for each call.

namespace feelbench::bindings {

/// `description` is as `describe` gives it. `start(values, world, seed)` gives an episode's hooks,
/// which _hooks.py describes.
ScenarioType own_scenario_type(const pybind11::dict& description, const pybind11::function& start);

/// `start(seed)` gives the episode's policy, from observations to a list of actions.
std::unique_ptr<Bot> make_policy_bot(const pybind11::object& start, const Seat& seat,
                                     std::uint64_t seed);

}  // namespace feelbench::bindings
