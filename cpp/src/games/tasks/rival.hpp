#pragma once

#include <memory>
#include <vector>

#include "feelbench/scenario.hpp"

namespace feelbench::tasks {

/// The bot in a game's second seat. It is a part of the task, so it decides at every frame,
/// with no latency, whatever the player's timing is.
class Rival {
 public:
  static constexpr std::size_t kSeat = 1;

  Rival(const Seat& declared, std::unique_ptr<Bot> bot);

  void decide(const Scenario& game, double at_s);

  [[nodiscard]] SeatInput input() const { return {actions_, changes_}; }
  /// After a step, which has seen the changes.
  void forget_changes() { changes_.clear(); }

 private:
  std::unique_ptr<Bot> bot_;
  std::vector<double> observations_;
  std::vector<double> actions_;
  std::vector<double> chosen_;
  std::vector<ActionChange> changes_;
};

}  // namespace feelbench::tasks
