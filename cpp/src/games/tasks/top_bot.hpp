#pragma once

#include <memory>
#include <optional>

#include "feelbench/seat.hpp"

namespace feelbench::tasks {

struct TopStyle {
  /// How often it plays out a few plans in a rough model of the battle, and starts on the best.
  /// Without this, it chases.
  std::optional<double> plans_every_s;
  bool dodges = false;  ///< It jumps over a rival that is coming faster than it is.
};

std::unique_ptr<Bot> make_top_bot(TopStyle style);

}  // namespace feelbench::tasks
