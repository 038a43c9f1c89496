#include "files/measures.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "scenario/code.hpp"

namespace feelbench {

double t_975(std::int64_t degrees) {
  constexpr std::array kFirst = {12.7062047, 4.30265273, 3.18244631, 2.77644511, 2.57058184};
  if (degrees <= std::ssize(kFirst)) {
    return kFirst.at(degrees - 1);
  }
  // Fisher's expansion in 1/degrees about the normal distribution's.
  constexpr double kZ = 1.959963985;
  constexpr double kZ2 = kZ * kZ;
  constexpr double kG1 = kZ * (kZ2 + 1) / 4;
  constexpr double kG2 = kZ * ((5 * kZ2 + 16) * kZ2 + 3) / 96;
  constexpr double kG3 = kZ * (((3 * kZ2 + 19) * kZ2 + 17) * kZ2 - 15) / 384;
  constexpr double kG4 = kZ * ((((79 * kZ2 + 776) * kZ2 + 1482) * kZ2 - 1920) * kZ2 - 945) / 92160;
  const auto n = static_cast<double>(degrees);
  return kZ + (kG1 + (kG2 + (kG3 + kG4 / n) / n) / n) / n;
}

const std::vector<std::string>& status_names() {
  static const std::vector<std::string> names = {"ok", "clamped", "diverged", "failed"};
  return names;
}

std::vector<Metric> measures_of(const ScenarioType& type) {
  std::vector<Metric> measures = type.metrics;
  measures.push_back({.name = "steps", .type = ValueType::integer});
  measures.push_back({.name = "status", .type = ValueType::choice, .choices = status_names()});
  if (game_of(type) == nullptr) {
    measures.back().choices.pop_back();
  }
  return measures;
}

void read_measures(const EpisodeResult& result, std::vector<double>& values) {
  values = result.metrics;
  values.push_back(static_cast<double>(result.steps));
  values.push_back(static_cast<double>(result.status));
}

std::string shown(const Metric& measure, double value) {
  if (std::isnan(value)) {
    return "none";
  }
  if (measure.type == ValueType::choice) {
    return measure.choices.at(static_cast<std::size_t>(value));
  }
  return measure.type == ValueType::real ? fmt::format("{:.6g}", value) : fmt::format("{}", value);
}

void Tally::add(double value) {
  if (std::isnan(value)) {
    ++missing_;
    return;
  }
  // Welford's update, which keeps its precision when the spread is tiny against the mean.
  const double deviation = value - mean_;
  mean_ += deviation / static_cast<double>(++count_);
  squares_ += deviation * (value - mean_);
  min_ = std::fmin(min_, value);
  max_ = std::fmax(max_, value);
  if (!choice_counts_.empty()) {
    ++choice_counts_.at(static_cast<std::size_t>(value));
  }
}

double Tally::margin() const {
  const auto n = static_cast<double>(count_);
  return count_ > 1 ? t_975(count_ - 1) * std::sqrt(squares_ / (n - 1) / n) : kNoValue;
}

double Tally::share(std::size_t choice) const {
  return static_cast<double>(choice_counts_.at(choice)) / static_cast<double>(count_ + missing_);
}

}  // namespace feelbench
