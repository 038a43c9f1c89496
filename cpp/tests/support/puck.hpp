#pragma once

#include "feelbench/registry.hpp"

namespace feelbench {

/// Holds `puck`: a 1 kg disc that sets off through empty space at 1 m/s, as theory can follow.
///
/// Parameters: `force_n`, `spring_n_m` towards the origin, `spin_rad_s`, `longest_step_s` and a
/// `label` that does nothing. Metrics: `speed_m_s`, `simulated_s`, `shown_x_m`, `presses`, and
/// `pressed_s`, the simulated time of the last press of its one action, `press`.
const Registry& puck_registry();

}  // namespace feelbench
