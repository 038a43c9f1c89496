#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "feelbench/episode.hpp"
#include "feelbench/registry.hpp"

// An episode's measures are its metrics, its number of steps and its status: all that a summary or
// an expectation can be about.

namespace feelbench {

/// "ok", "clamped", "diverged" and "failed", in the order of Status.
const std::vector<std::string>& status_names();

std::vector<Metric> measures_of(const ScenarioType& type);

/// Replaces `values` with the result's, in the order of measures_of().
void read_measures(const EpisodeResult& result, std::vector<double>& values);

/// For people to read: an outcome's name, a number to six digits, or "none".
std::string shown(const Metric& measure, double value);

/// The 97.5th percentile of Student's t with 1 or more degrees of freedom, to within 0.01%.
double t_975(std::int64_t degrees);

/// Running statistics of one measure, in constant memory.
class Tally {
 public:
  explicit Tally(const Metric& measure) : choice_counts_(measure.choices.size()) {}

  void add(double value);

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] std::int64_t missing() const { return missing_; }

  // Each of these is kNoValue when there are too few values.
  [[nodiscard]] double mean() const { return count_ > 0 ? mean_ : kNoValue; }
  [[nodiscard]] double min() const { return min_; }
  [[nodiscard]] double max() const { return max_; }
  [[nodiscard]] double spread() const { return max_ - min_; }

  /// Half the width of the mean's 95% confidence interval, by Student's t.
  [[nodiscard]] double margin() const;

  /// The share of all rows, empty ones included, that had this outcome.
  [[nodiscard]] double share(std::size_t choice) const;

 private:
  std::int64_t count_ = 0;
  std::int64_t missing_ = 0;
  double mean_ = 0;
  double squares_ = 0;
  double min_ = kNoValue;
  double max_ = kNoValue;
  std::vector<std::int64_t> choice_counts_;
};

}  // namespace feelbench
