#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "games/tops/top.hpp"

namespace feelbench::tops {

/// What a top in a battle observes. One that is out observes zeros.
struct BattleView {
  static constexpr std::size_t kObservations = 14;

  TopState own;
  double spin_rad_s = 0;
  Vec2 rival_m;    ///< To the nearest other top.
  Vec2 rival_m_s;  ///< That top's velocity.
  Vec2 danger;     ///< Towards the holes near where it is heading. It grows to 1 as they close in.

  static std::vector<Observation> observations();
  void write(std::span<double> values) const;
  static BattleView read(std::span<const double> values);
};

/// The stick that drives a top at a rival, given that one's place and velocity against its own.
Vec2 chase(Vec2 apart_m, Vec2 parting_m_s);

enum class BattleBot : std::uint8_t {
  chase,       ///< Drives at the nearest top.
  random,      ///< Picks a new direction twice a second, and now and then jumps.
  avoid_edge,  ///< Chases, but turns away from holes.
  idle,
  mixed,  ///< The first three in turn, by seat.
};

/// Null for an idle top.
std::unique_ptr<Bot> make_battle_bot(BattleBot kind, std::size_t seat, std::uint64_t seed);

}  // namespace feelbench::tops
