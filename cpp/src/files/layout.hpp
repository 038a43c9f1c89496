#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "feelbench/sweep.hpp"

namespace feelbench {

struct Column {
  std::string name;
  ValueType type = ValueType::real;
  std::string unit;
};

/// The columns of a table, and the lines that a sweep's rows become.
class Layout {
 public:
  virtual ~Layout() = default;

  [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
  [[nodiscard]] std::string header() const;

  /// Appends the lines that this row completes. `measures` are the row's, as read_measures gives.
  virtual void write(const Row& row, std::span<const double> measures, std::string& text) = 0;

 protected:
  void add_column(Column column) { columns_.push_back(std::move(column)); }

 private:
  std::vector<Column> columns_;
};

// Each keeps a reference to the plan.

/// A line per episode. With `timing`, its last column is the real time that the episode took.
std::unique_ptr<Layout> episode_layout(const Plan& plan, bool timing);

/// A line per point, with statistics over its seeds.
std::unique_ptr<Layout> summary_layout(const Plan& plan, bool timing);

/// A line per physics step.
std::unique_ptr<Layout> trace_layout(const ScenarioType& type);

/// The cells that begin a line of an episode table, or of a summary if there is no seed.
void write_labels(const Plan& plan, const Point& point, std::optional<std::int64_t> seed,
                  std::string& text);

}  // namespace feelbench
