#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "feelbench/sweep.hpp"

namespace feelbench {

/// Every row of a sweep, read by column.
class Results {
 public:
  explicit Results(Sweep sweep, const Registry& registry = builtin_scenarios(),
                   const SweepOptions& options = {.threads = 1});

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

  [[nodiscard]] std::vector<double> operator[](std::string_view metric) const;

  /// NaN if any row has no value.
  [[nodiscard]] double mean(std::string_view metric) const;
  [[nodiscard]] double spread(std::string_view metric) const;

  /// Of the rows whose `outcome` metric is this one.
  [[nodiscard]] double share(std::string_view outcome) const;

 private:
  Plan plan_;
  std::vector<Row> rows_;
};

}  // namespace feelbench
