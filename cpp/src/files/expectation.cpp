#include "files/expectation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/names.hpp"
#include "core/text.hpp"

namespace feelbench {
namespace {

std::string subject_of(const Expectation& expectation) {
  return fmt::format("{} {}{}{}", expectation.measure,
                     statistic_names()[static_cast<std::size_t>(expectation.statistic)],
                     expectation.outcome.empty() ? "" : " of ", expectation.outcome);
}

/// All that a statistic could come to in a sweep, whatever happens in it.
struct Reach {
  static constexpr double kBeyondAnyResult = 1e30;

  double low = -kBeyondAnyResult;
  double high = kBeyondAnyResult;
  std::string reason = "every number is within it";
};

double longest_duration_s(const Plan& plan) {
  const std::size_t duration = find_parameter("duration_s", plan.type().parameters);
  double longest_s = 0;
  for (std::int64_t point = 0; point < plan.points(); ++point) {
    longest_s = std::max(longest_s, std::get<double>(plan.values(point)[duration]));
  }
  return longest_s;
}

Reach reach_of(const Expectation& expectation, const Plan& plan) {
  if (expectation.statistic == Statistic::share) {
    return {0, 1, "every share is from 0 to 1"};
  }
  if (expectation.statistic == Statistic::spread && plan.episodes() == 1) {
    return {0, 0, "one row has no spread; add seeds or a sweep"};
  }
  if (lowercase(expectation.measure) == "elapsed_s") {
    return {0, longest_duration_s(plan), "an episode lasts from 0 to duration_s"};
  }
  if (expectation.statistic == Statistic::spread) {
    return {.low = 0, .reason = "no spread is below 0"};
  }
  const std::vector<Metric> measures = measures_of(plan.type());
  const auto measure = std::ranges::find(measures, lowercase(expectation.measure), &Metric::name);
  // A lead, as in health_lead, is a difference of two counts.
  if (measure != measures.end() && measure->type == ValueType::integer &&
      !measure->name.ends_with("_lead")) {
    return {.low = 0, .reason = "no count is below 0"};
  }
  return {};
}

std::string bounds_text(const Expectation& expectation) {
  if (expectation.low == expectation.high) {
    return fmt::format("{}", expectation.low);
  }
  if (std::isinf(expectation.high)) {
    return std::isinf(expectation.low) ? "any number" : fmt::format("at least {}", expectation.low);
  }
  if (std::isinf(expectation.low)) {
    return fmt::format("at most {}", expectation.high);
  }
  return fmt::format("{} to {}", expectation.low, expectation.high);
}

}  // namespace

const std::vector<std::string>& statistic_names() {
  static const std::vector<std::string> names = {"min", "max", "spread", "mean", "share", "median"};
  return names;
}

std::vector<std::string> idle_bounds(std::span<const Expectation> expectations, const Plan& plan) {
  std::vector<std::string> warnings;
  for (const Expectation& expected : expectations) {
    const Reach reach = reach_of(expected, plan);
    if (expected.low <= reach.low && expected.high >= reach.high) {
      warnings.push_back(
          fmt::format("the bound on {} cannot fail: {}", subject_of(expected), reach.reason));
    } else if (expected.statistic == Statistic::share && expected.low > 1) {
      warnings.push_back(fmt::format("the bound on {} cannot pass: {}, and is no percentage",
                                     subject_of(expected), reach.reason));
    }
  }
  return warnings;
}

Judge::Judge(const ScenarioType& type, std::vector<Expectation> expectations) {
  const std::vector<Metric> measures = measures_of(type);
  for (Expectation& expectation : expectations) {
    const std::size_t index = find_name("metric", expectation.measure, names_of(measures));
    const Metric& measure = measures[index];
    const bool is_outcome = measure.type == ValueType::choice;
    if (is_outcome != (expectation.statistic == Statistic::share)) {
      throw BadInput(fmt::format("{} is {}", measure.name,
                                 is_outcome
                                     ? "an outcome, so expect a share of it"
                                     : "a number, so expect its min, max, spread, mean or median"));
    }
    const std::size_t outcome =
        is_outcome ? find_name(measure.name, expectation.outcome, measure.choices) : 0;
    checks_.push_back({std::move(expectation), index, outcome, Tally(measure)});
  }
}

void Judge::add(std::span<const double> measures, std::string_view failure) {
  if (measures.back() == static_cast<double>(Status::failed) && failed_++ == 0) {
    first_failure_ = failure.empty() ? "its row says why" : failure;
  }
  diverged_ += measures.back() == static_cast<double>(Status::diverged) ? 1 : 0;
  for (Check& check : checks_) {
    check.tally.add(measures[check.measure]);
    if (check.expectation.statistic == Statistic::median) {
      check.values.push_back(measures[check.measure]);
    }
  }
}

double Judge::Check::found() const {
  if (expectation.statistic == Statistic::share) {
    return tally.share(outcome);
  }
  if (expectation.statistic == Statistic::median) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    return sorted.empty()
               ? kNoValue
               : std::midpoint(sorted[(sorted.size() - 1) / 2], sorted[sorted.size() / 2]);
  }
  const std::array statistics = {tally.min(), tally.max(), tally.spread(), tally.mean()};
  return statistics.at(static_cast<std::size_t>(expectation.statistic));
}

std::vector<Verdict> Judge::verdicts() const {
  std::vector<Verdict> verdicts;
  if (failed_ > 0) {
    verdicts.push_back(
        {false, "runs",
         fmt::format("{} of the rows failed; in the first, {}", failed_, first_failure_)});
  }
  for (const Check& check : checks_) {
    const Expectation& expected = check.expectation;
    const std::string subject = subject_of(expected);
    if (diverged_ > 0) {
      verdicts.push_back({false, subject, fmt::format("{}: {} rows diverged", subject, diverged_)});
    } else if (check.tally.missing() > 0) {
      verdicts.push_back(
          {false, subject,
           fmt::format("{}: {} rows have no value", subject, check.tally.missing())});
    } else {
      const double found = check.found();
      verdicts.push_back(
          {found >= expected.low && found <= expected.high, subject,
           fmt::format("{} is {:.6g}, expected {}", subject, found, bounds_text(expected))});
    }
  }
  return verdicts;
}

}  // namespace feelbench
