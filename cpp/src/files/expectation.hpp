#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "feelbench/sweep.hpp"
#include "files/measures.hpp"

namespace feelbench {

enum class Statistic : std::uint8_t { min, max, spread, mean, share, median };

/// The keys that a scenario file uses, in the order of Statistic.
const std::vector<std::string>& statistic_names();

/// Bounds on one statistic of one measure, over all the rows of a sweep.
struct Expectation {
  std::string measure;
  Statistic statistic = Statistic::mean;
  double low = 0;
  double high = 0;
  std::string outcome;  ///< For a share.
};

/// A warning for each expectation that no result of the plan could break.
std::vector<std::string> idle_bounds(std::span<const Expectation> expectations, const Plan& plan);

struct Verdict {
  bool passed = false;
  std::string subject;  ///< Such as "apex_px max", the same from run to run.
  std::string text;
};

/// Checks a sweep's rows against expectations.
class Judge {
 public:
  /// Throws BadInput for an expectation that cannot apply to this scenario.
  Judge(const ScenarioType& type, std::vector<Expectation> expectations);

  [[nodiscard]] bool expects_anything() const { return !checks_.empty(); }

  /// Takes one row's values, in the order of measures_of(), and what went wrong with its game.
  void add(std::span<const double> measures, std::string_view failure = {});

  /// If a game has failed, so does the first of these, whatever was expected.
  [[nodiscard]] std::vector<Verdict> verdicts() const;
  [[nodiscard]] std::int64_t diverged() const { return diverged_; }

 private:
  struct Check {
    Expectation expectation;
    std::size_t measure = 0;
    std::size_t outcome = 0;
    Tally tally;
    std::vector<double> values;  ///< Only for a median.

    [[nodiscard]] double found() const;
  };

  std::vector<Check> checks_;
  std::int64_t diverged_ = 0;
  std::int64_t failed_ = 0;
  std::string first_failure_;
};

}  // namespace feelbench
