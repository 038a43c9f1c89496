#pragma once

#include <array>

#include "games/sword/fight.hpp"
#include "games/sword/match_arena.hpp"

namespace feelbench::sword {

struct MatchMetrics {
  DuelMetrics duel;
  int rounds = 0;
  int left_rounds = 0;
  int right_rounds = 0;
  int timed_out_rounds = 0;
  double round_s = kNoValue;
  double touching_share = kNoValue;
  double inside_share = kNoValue;
  double traded_share = kNoValue;
  double high_share = kNoValue;
  double hilt_depth_m = 0;

  static void declare(MetricSchema<MatchMetrics>& schema);
};

/// Keeps count of a match's rounds, and of how believable they look. It changes nothing.
class MatchScore {
 public:
  /// For each step of a round.
  void note_step(const Fight& fight, const MatchArena& arena, double dt_s);
  /// `round` has its outcome, which is `timeout` if no one fell.
  void end_round(const Fight& fight, const DuelMetrics& round);

  [[nodiscard]] int rounds() const { return totals_.rounds; }
  [[nodiscard]] int rounds_won(std::size_t seat) const {
    return seat == 0 ? totals_.left_rounds : totals_.right_rounds;
  }
  /// In the rounds that are over.
  [[nodiscard]] int health_left(std::size_t seat) const { return health_left_.at(seat); }

  /// `counts` are of all rounds together. The outcome and the time are left as they are there.
  [[nodiscard]] MatchMetrics metrics(const DuelMetrics& counts) const;

 private:
  MatchMetrics totals_;
  std::array<int, 2> health_left_{};
  double fought_s_ = 0;
  double touching_s_ = 0;
  double inside_s_ = 0;
  double high_s_ = 0;
};

}  // namespace feelbench::sword
