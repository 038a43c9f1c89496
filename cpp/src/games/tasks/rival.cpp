#include "games/tasks/rival.hpp"

#include <utility>

namespace feelbench::tasks {

Rival::Rival(const Seat& declared, std::unique_ptr<Bot> bot)
    : bot_(std::move(bot)),
      observations_(declared.observations.size()),
      actions_(declared.actions.size()),
      chosen_(actions_) {}

void Rival::decide(const Scenario& game, double at_s) {
  game.observe(kSeat, observations_);
  bot_->act(at_s, observations_, chosen_);
  for (std::size_t action = 0; action < actions_.size(); ++action) {
    if (std::exchange(actions_[action], chosen_[action]) != chosen_[action]) {
      changes_.push_back({action, chosen_[action], 0, at_s});
    }
  }
}

}  // namespace feelbench::tasks
