#pragma once

#include <cstdint>
#include <memory>

#include "feelbench/random.hpp"
#include "feelbench/schema.hpp"
#include "games/sword/duel_view.hpp"

namespace feelbench::sword {

enum class FasterWay : std::uint8_t { drawn, clockwise, anticlockwise };

/// What holds a bot to a person's standard, at a skill of 1.
struct HumanLimits {
  double reaction_s = 0.2;
  double thumb_speed_rad_s = 16;
  double aim_noise_deg = 10;
  double range_noise_m = 0.15;
  double handedness = 0.15;
  FasterWay faster_way = FasterWay::drawn;

  static void declare(Schema<HumanLimits>& schema);

  [[nodiscard]] HumanLimits at_skill(double skill) const;
};

/// What a player has to go on, turned so that the rival is to the right.
struct Sense {
  double at_s = 0;
  DuelView now;   ///< Its own fighter as it is, and the rival carried forward from `seen`.
  DuelView seen;  ///< As things were a reaction time ago.
  double stick_rad = 0;
  double facing = 1;  ///< -1 if it has been turned.
};

/// What a player means to do, turned the same way.
struct Intent {
  double run = 0;
  bool jump = false;
  double turn_rad =
      0;  ///< From where the stick is to where it should be, as far round as it takes.
  double tilt = 1;
  double pace = 1;  ///< Share of the thumb's speed.
  double rise = 0;  ///< A match's `move_y`.
};

class Mind {
 public:
  virtual ~Mind() = default;
  virtual Intent decide(const Sense& sense) = 0;
};

/// A bot that feeds a mind late and blurred news, and carries out its intents with a slow thumb.
std::unique_ptr<Bot> make_human(std::unique_ptr<Mind> mind, const HumanLimits& limits,
                                Random random);

}  // namespace feelbench::sword
