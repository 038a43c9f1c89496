#include "plans.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <chrono>

#include "column_sink.hpp"
#include "core/hash.hpp"
#include "core/names.hpp"
#include "core/threads.hpp"
#include "files/layout.hpp"
#include "files/metadata.hpp"
#include "files/table.hpp"
#include "interop.hpp"
#include "run/interpreted_sweep.hpp"
#include "run/playback.hpp"
#include "sweep_builder.hpp"

namespace py = pybind11;

namespace feelbench::bindings {
namespace {

using Doubles = py::array_t<double, py::array::c_style>;

/// Episodes as they travel from a worker: a row of measures each, their hashes, any traces, and a
/// game's failures.
using Outcomes = std::tuple<Doubles, std::vector<std::uint64_t>, std::vector<Doubles>, Texts>;

std::optional<int> threads_of(const std::optional<Value>& given) {
  const Parameter counts{
      .name = "threads", .type = ValueType::integer, .min = 1, .max = SweepOptions::kMostThreads};
  return given ? std::optional(static_cast<int>(std::get<std::int64_t>(counts.accept(*given))))
               : std::nullopt;
}

TableKind kind_named(const std::string& name) {
  return static_cast<TableKind>(find_name("table", name, Texts{"episodes", "summary", "traces"}));
}

Doubles array_of(const std::vector<double>& values) {
  return Doubles(std::ssize(values), values.data());
}

/// A Plan with its request's expectations and inputs. Its work is done without the GIL.
class BoundPlan {
 public:
  explicit BoundPlan(const SweepBuilder& builder)
      : other_inputs_(builder.request.inputs),
        expectations_(builder.request.expectations),
        calls_python_(builder.calls_python),
        plan_(builder.registry, builder.request.sweep, builder.assets) {}

  [[nodiscard]] const Plan& plan() const { return plan_; }

  [[nodiscard]] Texts idle_bounds() const { return feelbench::idle_bounds(expectations_, plan_); }

  [[nodiscard]] py::list inputs() const {
    Texts paths = inputs_of(plan_);
    paths.insert(paths.end(), other_inputs_.begin(), other_inputs_.end());
    return bytes_of(paths);
  }

  /// A recording's frames, their mean and whether they play whole, if the sweep plays them.
  [[nodiscard]] py::object frames() const {
    const RecordedFrames* recorded = plan_.sweep().frames.get();
    if (recorded == nullptr) {
      return py::none();
    }
    return py::make_tuple(array_of(recorded->frames_s), recorded->mean_s, recorded->plays_whole);
  }

  [[nodiscard]] Texts swept() const {
    Texts names;
    for (const Axis& axis : plan_.sweep().axes) {
      if (axis.size() > 1) {
        names.insert(names.end(), axis.names.begin(), axis.names.end());
      }
    }
    return names;
  }

  [[nodiscard]] py::tuple play(bool trace) const {
    EpisodeResult result;
    {
      const Interruptible interruptible;
      run_sweep(plan_, {.end_row = 1, .trace = trace},
                [&](const Row& row) { result = row.result; });
    }
    Texts columns = names_of(trace_layout(plan_)->columns());
    columns.erase(columns.begin());  // The row number, which a single episode has no use for.
    return py::make_tuple(
        metrics_of(result), result.steps, status_names()[static_cast<std::size_t>(result.status)],
        hash_text(result.state_hash), columns, array_of(result.trace), result.failure);
  }

  [[nodiscard]] py::tuple tabulate(const std::string& kind, const std::optional<std::string>& out,
                                   bool resume, bool timing, const std::optional<Value>& threads,
                                   const py::function& open_column, const py::function& progress,
                                   const std::optional<py::function>& fetch) const {
    ColumnSink sink(layout_of(plan_, kind_named(kind), timing)->columns(), open_column);
    TableOptions options{.out = out,
                         .sink = &sink,
                         .resume = resume,
                         .kind = kind_named(kind),
                         .timing = timing,
                         .threads = threads_of(threads),
                         .inputs = other_inputs_};
    if (calls_python_) {
      options.threads = 1;
    }
    if (fetch) {
      options.run = [&](const Plan& /*plan*/, const SweepOptions& wanted, const auto& take) {
        take_fetched(*fetch, wanted, take);
      };
    }
    options.watch = [&](std::int64_t rows) {
      const py::gil_scoped_acquire acquire;
      progress(rows);
    };
    const TableReport report = [&] {
      const Interruptible interruptible;
      return write_table(plan_, expectations_, options);
    }();
    py::list verdicts;
    for (const Verdict& verdict : report.verdicts) {
      verdicts.append(py::make_tuple(verdict.passed, readable(verdict.text)));
    }
    return py::make_tuple(sink.finish(), report.metadata, verdicts, report.resumed,
                          report.diverged);
  }

  [[nodiscard]] std::string metadata() const {
    constexpr TableKind kKind = TableKind::episodes;
    return metadata_json(plan_, layout_of(plan_, kKind, false)->columns(), kKind, false);
  }

  /// The parameters that were set or swept, at one point, and those that name a file by default.
  [[nodiscard]] Settings given_at(std::int64_t index) const {
    const std::vector<Value> values = plan_.values(index);
    Settings given;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i == 0 || plan_.is_given(i) || names_file(i)) {
        given.push_back({plan_.type().parameters[i].name, values[i]});
      }
    }
    return given;
  }

  /// Gives the outcomes, and the seconds that an episode took, baking aside. It stops early once
  /// the episodes have taken `most_s`. They play on the calling thread alone, since a worker's
  /// siblings take the other cores. It also stops at an episode that throws. The third result
  /// is a function that raises any such error, so that the finished rows are not lost.
  [[nodiscard]] py::tuple play_rows(std::int64_t first, std::int64_t end, double most_s,
                                    bool trace) const {
    const Sweep& sweep = plan_.sweep();
    std::vector<double> table;
    std::vector<std::uint64_t> hashes;
    std::vector<std::vector<double>> traces;
    Texts failures;
    std::chrono::duration<double> spent{};
    std::exception_ptr failure;
    {
      const Interruptible interruptible;
      std::vector<double> measures;
      Point point;
      for (std::int64_t row = first; row < end && spent.count() <= most_s; ++row) {
        point = row == first || row % sweep.seeds == 0 ? plan_.point(row / sweep.seeds) : point;
        const auto start = std::chrono::steady_clock::now();
        EpisodeResult result;
        try {
          result = play_episode(point, sweep.first_seed + row % sweep.seeds, trace);
        } catch (const std::exception&) {
          failure = std::current_exception();
          break;
        }
        spent += std::chrono::steady_clock::now() - start;
        read_measures(result, measures);
        table.insert(table.end(), measures.begin(), measures.end());
        hashes.push_back(result.state_hash);
        if (game_of(plan_.type()) != nullptr) {
          failures.push_back(std::move(result.failure));
        }
        if (trace) {
          traces.push_back(std::move(result.trace));
        }
      }
    }
    const Doubles rows({std::ssize(hashes), std::ssize(plan_.type().metrics) + 2}, table.data());
    std::vector<Doubles> arrays;
    std::ranges::transform(traces, std::back_inserter(arrays), array_of);
    const py::object raise = py::cpp_function([failure] {
      if (failure) {
        std::rethrow_exception(failure);
      }
    });
    const auto played = static_cast<double>(std::max<std::size_t>(1, hashes.size()));
    return py::make_tuple(Outcomes{rows, hashes, arrays, failures}, spent.count() / played, raise);
  }

 private:
  /// At any point, whether by its default or by a preset.
  [[nodiscard]] bool names_file(std::size_t index) const {
    const ScenarioType& type = plan_.type();
    const Parameter& parameter = type.parameters[index];
    return type.code && parameter.type == ValueType::path &&
           (!to_text(parameter.default_value).empty() || !type.presets.empty());
  }

  /// `fetch(first_row)` gives the outcomes of all rows from there on, in order and in chunks.
  void take_fetched(const py::function& fetch, const SweepOptions& options,
                    const std::function<void(const Row&)>& take) const {
    const py::gil_scoped_acquire acquire;
    const Sweep& sweep = plan_.sweep();
    const auto metrics = std::ssize(plan_.type().metrics);
    Row row{.index = options.first_row};
    for (const py::handle chunk : fetch(options.first_row)) {
      const auto [table, hashes, traces, failures] = chunk.cast<Outcomes>();
      for (py::ssize_t i = 0; i < std::ssize(hashes); ++i, ++row.index) {
        if (!row.point || row.index % sweep.seeds == 0) {
          row.point = std::make_shared<Point>(Point{plan_.values(row.index / sweep.seeds)});
        }
        row.seed = sweep.first_seed + row.index % sweep.seeds;
        row.result = {{table.data(i, 0), table.data(i, metrics)},
                      static_cast<std::int64_t>(table.at(i, metrics)),
                      static_cast<Status>(table.at(i, metrics + 1)),
                      hashes[i]};
        row.result.failure = failures.empty() ? "" : failures.at(i);
        if (options.trace) {
          row.result.trace.assign(traces.at(i).data(), traces.at(i).data() + traces.at(i).size());
        }
        take(row);
      }
      options.watch(row.index);
    }
  }

  [[nodiscard]] py::dict metrics_of(const EpisodeResult& result) const {
    py::dict metrics;
    for (std::size_t i = 0; i < result.metrics.size(); ++i) {
      const Metric& metric = plan_.type().metrics[i];
      metrics[py::str(metric.name)] = value_of(metric, result.metrics[i]);
    }
    return metrics;
  }

  Texts other_inputs_;  ///< Besides the plan's.
  std::vector<Expectation> expectations_;
  bool calls_python_;
  Plan plan_;
};

}  // namespace

void bind_plans(py::module_& module) {
  module.attr("NO_INTEGER") = ColumnSink::kNoInteger;
  module.def("hash_texts", [](const py::array_t<std::uint64_t, py::array::c_style>& hashes) {
    Texts texts(hashes.size());
    std::transform(hashes.data(), hashes.data() + hashes.size(), texts.begin(), hash_text);
    return texts;
  });
  module.def("check_threads", [](const Value& threads) { threads_of(threads); });
  py::class_<BoundPlan>(module, "Plan")
      .def(py::init([](const SweepBuilder& builder, const std::optional<Value>& threads) {
             const Interruptible interruptible;
             const ThreadLimit limit(threads_of(threads));
             return std::make_unique<BoundPlan>(builder);
           }),
           py::arg("builder"), py::arg("threads") = py::none())
      .def("points", [](const BoundPlan& bound) { return bound.plan().points(); })
      .def("episodes", [](const BoundPlan& bound) { return bound.plan().episodes(); })
      .def("assets", [](const BoundPlan& bound) { return bound.plan().assets().loaded(); })
      .def("warnings", [](const BoundPlan& bound) { return bound.plan().warnings(); })
      .def("has_returns", [](const BoundPlan& bound) { return bound.plan().sweep().returns; })
      .def("idle_bounds", &BoundPlan::idle_bounds)
      .def("inputs", &BoundPlan::inputs)
      .def("frames", &BoundPlan::frames)
      .def("swept", &BoundPlan::swept)
      .def("metadata", &BoundPlan::metadata)
      .def("given_at", &BoundPlan::given_at)
      .def("play", &BoundPlan::play)
      .def("play_rows", &BoundPlan::play_rows)
      .def("tabulate", &BoundPlan::tabulate);
}

}  // namespace feelbench::bindings
