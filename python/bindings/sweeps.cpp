#include "sweeps.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "core/hash.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "files/experiment.hpp"
#include "files/layout.hpp"
#include "files/table.hpp"
#include "interop.hpp"
#include "run/playback.hpp"
#include "run/script.hpp"
#include "terrain.hpp"
#include "terrain/map_assets.hpp"

namespace py = pybind11;

namespace feelbench::bindings {
namespace {

/// A sweep whose arguments are still being gathered.
struct Draft {
  explicit Draft(const std::string& name_or_path)
      : source(name_or_path), experiment(Experiment::open(builtin_scenarios(), name_or_path)) {}

  [[nodiscard]] std::string add_capture(
      const py::array_t<double, py::array::c_style>& frames_s) const {
    return add_playback(*assets, {frames_s.data(), frames_s.data() + frames_s.size()});
  }

  [[nodiscard]] std::string add_heights(const py::array& heights) const {
    return add_heightmap(*assets, view_of(heights));
  }

  void override_with(const NamedTexts& settings, std::vector<Axis> axes) {
    experiment.override_with(settings_of(settings), std::move(axes));
  }

  void set_script(const std::vector<NamedTexts>& entries) {
    Script& script = experiment.sweep.script.emplace();
    for (const NamedTexts& entry : entries) {
      std::ranges::move(script_events(settings_of(entry)), std::back_inserter(script));
    }
  }

  void set_seeds(const std::string& text) { experiment.sweep.seeds = parse_whole("seeds", text); }

  void set_first_seed(const std::string& text) {
    experiment.sweep.first_seed = parse_whole("the seed", text);
  }

  std::string source;
  Experiment experiment;
  std::shared_ptr<Assets> assets = std::make_shared<Assets>();
};

/// A checked sweep. Its work is done without the GIL.
class Job {
 public:
  explicit Job(const Draft& draft)
      : source_(draft.source),
        expectations_(draft.experiment.expectations),
        plan_(builtin_scenarios(), draft.experiment.sweep, draft.assets, check_signals) {}

  [[nodiscard]] const Plan& plan() const { return plan_; }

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
      const py::gil_scoped_release release;
      const auto watch = [](std::int64_t /*rows*/) { check_signals(); };
      run_sweep(plan_, {.threads = 1, .end_row = 1, .trace = trace, .watch = watch},
                [&](const Row& row) { result = row.result; });
    }
    Texts columns = names_of(trace_layout(plan_.type())->columns());
    columns.erase(columns.begin());  // The row number, which a single episode has no use for.
    return py::make_tuple(metrics_of(result), result.steps,
                          status_names()[static_cast<std::size_t>(result.status)],
                          hash_text(result.state_hash), columns,
                          py::array_t<double>(std::ssize(result.trace), result.trace.data()));
  }

  [[nodiscard]] py::tuple tabulate(const std::optional<std::string>& out, bool resume, bool summary,
                                   const std::optional<std::string>& threads,
                                   const py::function& progress) const {
    std::string csv;
    TableRequest request{.out = out,
                         .print = [&](std::string_view text) { csv += text; },
                         .resume = resume,
                         .summary = summary,
                         .inputs = {source_}};
    if (threads) {
      const Parameter counts{.name = "threads",
                             .type = ValueType::integer,
                             .min = 1,
                             .max = SweepOptions::kMostThreads};
      request.threads = static_cast<int>(std::get<std::int64_t>(counts.accept(*threads)));
    }
    request.watch = [&](std::int64_t rows) {
      const py::gil_scoped_acquire acquire;
      check_signals();
      progress(rows);
    };
    const TableReport report = [&] {
      const py::gil_scoped_release release;
      return write_table(plan_, expectations_, request);
    }();
    Texts failures;
    for (const Verdict& verdict : report.verdicts) {
      if (!verdict.passed) {
        failures.push_back(verdict.text);
      }
    }
    return py::make_tuple(py::bytes(csv), report.metadata, failures);
  }

 private:
  [[nodiscard]] py::dict metrics_of(const EpisodeResult& result) const {
    py::dict metrics;
    for (std::size_t i = 0; i < result.metrics.size(); ++i) {
      const Metric& metric = plan_.type().metrics[i];
      const double value = result.metrics[i];
      const py::str name(metric.name);
      if (std::isnan(value) || metric.type == ValueType::real) {
        metrics[name] = value;
      } else if (metric.type == ValueType::choice) {
        metrics[name] = metric.choices.at(static_cast<std::size_t>(value));
      } else {
        metrics[name] = static_cast<std::int64_t>(value);
      }
    }
    return metrics;
  }

  std::string source_;
  std::vector<Expectation> expectations_;
  Plan plan_;
};

}  // namespace

void bind_sweeps(py::module_& module) {
  py::class_<Axis>(module, "Axis")
      .def(py::init([](Texts names, const Texts& values) {
        return Axis{std::move(names), {values.begin(), values.end()}};
      }))
      .def_static("parse", parse_axis);

  py::class_<Draft>(module, "Draft")
      .def(py::init<const std::string&>())
      .def("add_capture", &Draft::add_capture)
      .def("add_heights", &Draft::add_heights)
      .def("override_with", &Draft::override_with)
      .def("set_script", &Draft::set_script)
      .def("set_seeds", &Draft::set_seeds)
      .def("set_first_seed", &Draft::set_first_seed);

  py::class_<Job>(module, "Job")
      .def(py::init([](const Draft& draft) {
        const py::gil_scoped_release release;
        return std::make_unique<Job>(draft);
      }))
      .def("points", [](const Job& job) { return job.plan().points(); })
      .def("episodes", [](const Job& job) { return job.plan().episodes(); })
      .def("assets", [](const Job& job) { return job.plan().assets().loaded(); })
      .def("warnings", [](const Job& job) { return job.plan().warnings(); })
      .def("swept", &Job::swept)
      .def("play", &Job::play)
      .def("tabulate", &Job::tabulate);
}

}  // namespace feelbench::bindings
