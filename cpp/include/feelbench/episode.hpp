#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "feelbench/parameter.hpp"
#include "feelbench/world.hpp"

namespace feelbench {

struct EpisodeSetup;

/// A scenario with a value for every parameter. Get one from Plan::point().
struct Point {
  std::vector<Value> values;  ///< In the order of the scenario's parameters.
  std::shared_ptr<const EpisodeSetup> setup;
};

struct EpisodeResult {
  std::vector<double> metrics;  ///< In the order declared. All kNoValue if it diverged.
  std::int64_t steps = 0;
  Status status = Status::ok;
  std::uint64_t state_hash = 0;

  /// If traced, a run of values per step: the time at its end, its length, then each seat's actions
  /// and observations.
  std::vector<double> trace;
};

/// The episode loop: one scenario on a fresh world, a displayed frame at a time.
class Episode {
 public:
  /// Only running tells how many steps there are, so passing this throws std::length_error.
  static constexpr std::int64_t kMostTracedSteps = 2'000'000;

  Episode(const Point& point, std::uint64_t seed, bool trace = false);
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;
  ~Episode();

  /// Runs one frame. False once the episode is over.
  bool advance();

  /// Runs to the end, unless `stop` is requested first.
  void finish(const std::stop_token& stop = {});

  /// The result so far.
  [[nodiscard]] EpisodeResult result() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace feelbench
