#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

// How players reach a scenario. A script, a bot and a person all set the same named actions.

namespace feelbench {

enum class ActionKind : std::uint8_t {
  axis,    ///< From -1 to 1.
  button,  ///< 0 or 1.
};

struct Action {
  std::string name;
  ActionKind kind = ActionKind::axis;
  std::string help;

  /// A policy's output as this action: an axis is clipped, and a button is down above 0. Throws
  /// BadInput unless it is finite.
  [[nodiscard]] double accept(double value) const;
};

struct Observation {
  std::string name;
  std::string unit;
  std::string help;
};

/// A part of a seat's reward: a step earns the weight times the growth of the term's score.
struct RewardTerm {
  std::string name;
  double weight = 1;
  std::string help;
};

/// A place for one player.
struct Seat {
  std::string name;
  std::vector<Action> actions;
  std::vector<Observation> observations;
  std::vector<RewardTerm> rewards;
  std::string bot_parameter;  ///< The choice, if there is one, that picks its bot.
};

/// A built-in player. It acts at each decision, on what its seat observes as that frame starts.
class Bot {
 public:
  virtual ~Bot() = default;

  /// `actions` arrives holding its last choice. `at_s` is by the player's clock.
  virtual void act(double at_s, std::span<const double> observations,
                   std::span<double> actions) = 0;
};

/// Draws every action afresh at each decision, as an untrained policy does.
std::unique_ptr<Bot> make_random_input(const Seat& seat, std::uint64_t seed);

/// Sets an action from a time on. Every action starts at 0.
struct ScriptEvent {
  double at_s = 0;
  std::string action;
  double value = 0;
  std::string seat;  ///< A name or an index; empty for the first.
};

using Script = std::vector<ScriptEvent>;

/// A ScriptEvent with its seat and action looked up.
struct InputEvent {
  double at_s = 0;
  std::size_t seat = 0;
  std::size_t action = 0;
  double value = 0;
};

/// An action that takes a new value during a step.
struct ActionChange {
  std::size_t action = 0;
  double value = 0;
  double offset_s = 0;   ///< From the start of the step. Always 0 with polled input.
  double made_at_s = 0;  ///< When the player made it. For measuring: a real game would not know.
};

/// What a seat's player does during a step.
struct SeatInput {
  std::span<const double> actions;  ///< After all of the changes.
  std::span<const ActionChange> changes;
};

}  // namespace feelbench
