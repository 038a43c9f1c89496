#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "feelbench/seat.hpp"

namespace feelbench::tasks {

/// A reading that a task's player sees, and the size of it that it sees as 1.
struct Sense {
  std::string reading;
  double full = 1;
};

/// Picks from readings in SI units, and scales each to lie from -1 to 1.
class Senses {
 public:
  Senses(std::span<const Observation> readings, std::span<const Sense> chosen);

  [[nodiscard]] const std::vector<Observation>& observations() const { return observations_; }
  [[nodiscard]] std::size_t readings() const { return readings_; }

  void scale(std::span<const double> readings, std::span<double> observations) const;

  /// Lets a bot that thinks in readings play from the observations alone. It gets the first `count`
  /// readings, with 0 for any that is not sensed.
  [[nodiscard]] std::unique_ptr<Bot> given_to(std::unique_ptr<Bot> bot, std::size_t count) const;

 private:
  class Reader;

  struct Source {
    std::size_t reading = 0;
    double full = 1;
  };

  std::vector<Source> sources_;
  std::vector<Observation> observations_;
  std::size_t readings_;
};

}  // namespace feelbench::tasks
