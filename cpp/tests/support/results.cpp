#include "support/results.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/names.hpp"

namespace feelbench {

Results::Results(Sweep sweep, const Registry& registry, const SweepOptions& options)
    : plan_(registry, std::move(sweep)) {
  run_sweep(plan_, options, [&](const Row& row) { rows_.push_back(row); });
}

std::vector<double> Results::operator[](std::string_view metric) const {
  const std::size_t index = find_name("metric", metric, names_of(plan_.type().metrics));
  std::vector<double> values;
  values.reserve(rows_.size());
  for (const Row& row : rows_) {
    values.push_back(row.result.metrics[index]);
  }
  return values;
}

double Results::mean(std::string_view metric) const {
  const std::vector<double> values = (*this)[metric];
  return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double Results::spread(std::string_view metric) const {
  const auto [low, high] = std::ranges::minmax((*this)[metric]);
  return std::isnan(mean(metric)) ? kNoValue : high - low;
}

double Results::share(std::string_view outcome) const {
  const std::vector<Metric>& metrics = plan_.type().metrics;
  const Metric& metric = metrics[find_name("metric", "outcome", names_of(metrics))];
  const auto code = static_cast<double>(find_name("outcome", outcome, metric.choices));
  return static_cast<double>(std::ranges::count((*this)["outcome"], code)) /
         static_cast<double>(rows_.size());
}

}  // namespace feelbench
