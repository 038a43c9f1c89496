#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace feelbench::sword {

/// A way of fighting, with its own footwork.
enum class DuelMove : std::uint8_t { spin, block, swing, thrust };
inline constexpr std::size_t kMoves = 4;

/// A number for each move.
using PerMove = std::array<double, kMoves>;
/// What each move gains in an exchange against each other one.
using Payoffs = std::array<PerMove, kMoves>;

// A range is the distance to the rival, less the furthest from which a blade can touch it.

struct SpinStyle {
  double range_m = 0;
  double safe_range_m = 0;  ///< While the rival cannot be hurt.
  double weave_m = 0;       ///< It steps in by this while the blade is overhead.
  double pace = 1;
  double most_lag_deg = 0;  ///< A stick half a turn ahead would send the blade back the other way.
};

/// Angles are from the line to the rival, and count towards the side that the strike comes from.
struct StrikeStyle {
  double ready_deg = 0;
  double ready_tilt = 1;
  double strike_deg = 0;
  double ready_range_m = 0;
  double strike_range_m = 0;  ///< It strikes when it expects to be this near in `lead_s`.
  double lead_s = 0;
  double closest_m = 0;
  double strike_s = 0;
  double patience_s = 0;  ///< The longest that it waits before it goes in.
  double high_share = 0;  ///< Of strikes from above.
  double leap_share = 0;
};

/// How a move uses an arena.
struct TerrainStyle {
  double perch_share = 0;   ///< Of the lulls in a fight, those in which it makes for a platform.
  double hold_s = 0;        ///< The longest that it waits on high ground.
  double escape_share = 0;  ///< Of the times that it is cornered, those in which it leaps out.
};

/// All that the bots know of how to fight.
struct Tactics {
  SpinStyle spin;
  StrikeStyle block;
  StrikeStyle swing;
  StrikeStyle thrust;
  Payoffs payoffs{};
  std::optional<std::array<TerrainStyle, kMoves>> terrain;  ///< None in a duel.
};

const Tactics& duel_tactics();

/// A match's, from a tree parameter. What that leaves out is as in `searched`. Throws BadInput.
Tactics read_tactics(const std::string& tree);

}  // namespace feelbench::sword
