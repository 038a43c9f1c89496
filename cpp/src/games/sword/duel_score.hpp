#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "games/sword/bind.hpp"
#include "games/sword/duellist.hpp"

namespace feelbench::sword {

enum class DuelOutcome : std::uint8_t { left, right, draw, timeout };

struct DuelMetrics {
  DuelOutcome outcome = DuelOutcome::timeout;
  Side winner = Side::nobody;
  double duel_s = 0;
  int health_lead = 0;
  int hits = 0;
  int left_hits = 0;
  int right_hits = 0;
  int full_hits = 0;
  int trades = 0;
  int blocks = 0;
  int locks = 0;
  int comebacks = 0;
  double cut_deg = kNoValue;
  double cut_offset_m = kNoValue;
  double cut_share = kNoValue;
  int tunnelled = 0;
  double weight_energy_j = 0;

  static void declare(MetricSchema<DuelMetrics>& schema);
};

/// Keeps count of what happens in a duel. It changes nothing.
class DuelScore {
 public:
  struct Cut {
    std::array<Polygon, 2> pieces;  ///< To the left of the blow, and to its right.
    Vec2 direction;
  };

  /// For each step in which the blades push on each other. `could_wound` is about their speed.
  void note_touch(const Step& step, bool could_wound);
  /// Once the seat's fighter has taken it.
  void note_blow(const Step& step, std::size_t seat, const Duellist& victim, const Blow& blow);
  /// After the step's blows.
  void note_health(const Step& step, int left, int right);

  /// The counts go on, but no one has won.
  void start_round();

  [[nodiscard]] int touches() const { return touches_; }
  [[nodiscard]] const DuelMetrics& metrics() const { return metrics_; }
  /// Of a fighter who has no health left.
  [[nodiscard]] const Cut& cut_of(std::size_t seat) const { return cuts_[seat]; }

 private:
  DuelMetrics metrics_;
  std::array<Cut, 2> cuts_;
  std::optional<Bind> bind_;
  int touches_ = 0;
  std::array<std::optional<double>, 2> unanswered_s_;  ///< When each fighter was last hit.
  int last_lead_ = 0;                                  ///< The latest that was not a tie.
};

}  // namespace feelbench::sword
