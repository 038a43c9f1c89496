#pragma once

#include <memory>
#include <vector>

#include "feelbench/sweep.hpp"
#include "run/playback.hpp"
#include "scenario/conditions.hpp"

namespace feelbench {

/// What the episodes of one point share.
struct EpisodeSetup {
  std::shared_ptr<const ScenarioType> type;
  Conditions conditions;
  ScenarioFactory make_scenario;
  std::shared_ptr<const Playback> playback;               ///< Null without a capture.
  std::shared_ptr<const std::vector<InputEvent>> script;  ///< Null unless the user gave one.
  std::shared_ptr<const std::vector<Player>> players;     ///< One per seat.
};

}  // namespace feelbench
