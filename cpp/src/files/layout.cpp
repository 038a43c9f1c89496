#include "files/layout.hpp"

#include <cmath>

#include "core/hash.hpp"
#include "core/tree.hpp"
#include "files/csv_line.hpp"
#include "files/measures.hpp"

namespace feelbench {
namespace {

/// Every scenario's first parameter, which always has a column.
constexpr std::size_t kEngine = 0;

std::vector<Column> label_columns(const Plan& plan, bool with_seed) {
  std::vector<Column> columns = {{"scenario", ValueType::choice}, {"engine", ValueType::choice}};
  if (with_seed) {
    columns.push_back({"seed", ValueType::integer});
  }
  const std::vector<Parameter>& parameters = plan.type().parameters;
  for (std::size_t i = kEngine + 1; i < parameters.size(); ++i) {
    if (plan.is_given(i)) {
      columns.push_back({parameters[i].name, parameters[i].type, parameters[i].unit});
    }
  }
  return columns;
}

class EpisodeLayout final : public Layout {
 public:
  EpisodeLayout(const Plan& plan, bool timing)
      : plan_(plan), measures_(measures_of(plan.type())), timing_(timing) {
    for (Column& column : label_columns(plan, true)) {
      add_column(std::move(column));
    }
    for (const Metric& measure : measures_) {
      add_column({measure.name, measure.type, measure.unit});
    }
    add_column({"state_hash", ValueType::text});
    if (timing) {
      add_column({"wall_s", ValueType::real, "s"});
    }
  }

  void write(const Row& row, std::span<const double> measures, std::string& text) override {
    write_labels(plan_, *row.point, row.seed, text);
    CsvLine line(text);
    for (std::size_t i = 0; i < measures.size(); ++i) {
      if (measures_[i].type == ValueType::choice && !std::isnan(measures[i])) {
        line.text(measures_[i].choices.at(static_cast<std::size_t>(measures[i])));
      } else {
        line.number(measures[i]);
      }
    }
    line.text(hash_text(row.result.state_hash));
    if (timing_) {
      line.number(row.wall_s);
    }
    line.end();
  }

 private:
  const Plan& plan_;
  std::vector<Metric> measures_;
  bool timing_;
};

class SummaryLayout final : public Layout {
 public:
  SummaryLayout(const Plan& plan, bool timing)
      : plan_(plan), measures_(measures_of(plan.type())), timing_(timing) {
    for (Column& column : label_columns(plan, false)) {
      add_column(std::move(column));
    }
    add_column({"count", ValueType::integer});
    for (const Metric& measure : measures_) {
      for (const std::string& choice : measure.choices) {
        add_column({measure.name + "_" + choice + "_share"});
      }
      if (measure.type != ValueType::choice) {
        add_column({measure.name + "_count", ValueType::integer});
        for (const char* statistic : {"_mean", "_ci_low", "_ci_high", "_min", "_max", "_spread"}) {
          add_column({measure.name + statistic, ValueType::real, measure.unit});
        }
      }
    }
    if (timing) {
      add_column({"wall_s", ValueType::real, "s"});
    }
  }

  void write(const Row& row, std::span<const double> measures, std::string& text) override {
    const std::int64_t seeds = plan_.sweep().seeds;
    if (row.index % seeds == 0) {
      tallies_ = std::vector<Tally>(measures_.begin(), measures_.end());
      wall_s_ = 0;
    }
    for (std::size_t i = 0; i < measures.size(); ++i) {
      tallies_[i].add(measures[i]);
    }
    wall_s_ += row.wall_s;
    if (row.index % seeds == seeds - 1) {
      write_labels(plan_, *row.point, std::nullopt, text);
      write_statistics(CsvLine(text).integer(seeds));
    }
  }

 private:
  void write_statistics(CsvLine line) const {
    for (std::size_t i = 0; i < measures_.size(); ++i) {
      const Tally& tally = tallies_[i];
      for (std::size_t choice = 0; choice < measures_[i].choices.size(); ++choice) {
        line.number(tally.share(choice));
      }
      if (measures_[i].type != ValueType::choice) {
        line.integer(tally.count()).number(tally.mean());
        line.number(tally.mean() - tally.margin()).number(tally.mean() + tally.margin());
        line.number(tally.min()).number(tally.max()).number(tally.spread());
      }
    }
    if (timing_) {
      line.number(wall_s_);
    }
    line.end();
  }

  const Plan& plan_;
  std::vector<Metric> measures_;
  bool timing_;
  std::vector<Tally> tallies_;
  double wall_s_ = 0;
};

class TraceLayout final : public Layout {
 public:
  explicit TraceLayout(const ScenarioType& type) {
    add_column({"row", ValueType::integer});
    add_column({"t_s", ValueType::real, "s"});
    add_column({"dt_s", ValueType::real, "s"});
    for (const Seat& seat : type.seats) {
      const std::string prefix = type.seats.size() > 1 ? seat.name + "_" : "";
      for (const Action& action : seat.actions) {
        add_column({prefix + action.name});
      }
      for (const Observation& observation : seat.observations) {
        add_column({prefix + observation.name, ValueType::real, observation.unit});
      }
    }
  }

  void write(const Row& row, std::span<const double> /*measures*/, std::string& text) override {
    const std::size_t width = columns().size() - 1;
    for (std::span rest(row.result.trace); !rest.empty(); rest = rest.subspan(width)) {
      CsvLine line(text);
      line.integer(row.index);
      for (const double value : rest.first(width)) {
        line.number(value);
      }
      line.end();
    }
  }
};

}  // namespace

std::string Layout::header() const {
  std::string text;
  CsvLine line(text);
  for (const Column& column : columns_) {
    line.text(column.name);
  }
  line.end();
  return text;
}

std::unique_ptr<Layout> episode_layout(const Plan& plan, bool timing) {
  return std::make_unique<EpisodeLayout>(plan, timing);
}

std::unique_ptr<Layout> summary_layout(const Plan& plan, bool timing) {
  return std::make_unique<SummaryLayout>(plan, timing);
}

std::unique_ptr<Layout> trace_layout(const ScenarioType& type) {
  return std::make_unique<TraceLayout>(type);
}

void write_labels(const Plan& plan, const Point& point, std::optional<std::int64_t> seed,
                  std::string& text) {
  CsvLine line(text);
  line.text(plan.type().name).value(point.values[kEngine]);
  if (seed) {
    line.integer(*seed);
  }
  for (std::size_t i = kEngine + 1; i < point.values.size(); ++i) {
    if (plan.is_given(i)) {
      const bool is_tree = plan.type().parameters[i].type == ValueType::tree;
      line.value(is_tree ? tree_cell(to_text(point.values[i])) : point.values[i]);
    }
  }
}

}  // namespace feelbench
