#include "batches.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <utility>

#include "core/hash.hpp"
#include "core/names.hpp"
#include "core/text.hpp"
#include "core/threads.hpp"
#include "files/measures.hpp"
#include "interop.hpp"
#include "policy/features.hpp"
#include "scenario/code.hpp"
#include "scenario/conditions.hpp"
#include "sweep_builder.hpp"
#include "vector_info.hpp"

namespace py = pybind11;

namespace feelbench::bindings {
namespace {

using Actions = py::array_t<double, py::array::c_style>;
using Redraws = std::vector<std::tuple<std::string, std::vector<Value>, bool>>;

bool calls_python(const SweepBuilder& builder) {
  return builder.calls_python || interpreter_of(*builder.type()) != nullptr;
}

BatchDef def_of(const SweepBuilder& builder, std::int64_t worlds, Texts seats,
                const Redraws& redraws, int autoreset, std::optional<int> threads,
                std::optional<std::int64_t> most_steps) {
  BatchDef def{builder.request.sweep,
               worlds,
               std::move(seats),
               {},
               static_cast<Autoreset>(autoreset),
               threads,
               most_steps};
  SweepOptions{.threads = threads}.check();
  def.threads = calls_python(builder) ? 1 : threads;
  for (const auto& [name, values, is_range] : redraws) {
    def.redraws.push_back({name, values, is_range});
    std::erase_if(def.sweep.axes, [&](const Axis& axis) {
      return axis.names == Texts{lowercase(def.redraws.back().name)};
    });
  }
  return def;
}

/// A Batch that runs without the GIL, and so must turn away a second caller.
class Environments {
 public:
  Environments(const SweepBuilder& builder, std::int64_t worlds, Texts seats,
               const Redraws& redraws, int autoreset, std::optional<int> threads,
               std::optional<std::int64_t> most_steps)
      : is_in_python(calls_python(builder)),
        worlds_(worlds),
        threads_(threads),
        batch_(builder.registry,
               def_of(builder, worlds, std::move(seats), redraws, autoreset, threads, most_steps),
               builder.assets) {}

  [[nodiscard]] const Batch& batch() const {
    if (is_busy_) {
      throw std::runtime_error("the environment is in the middle of a step");
    }
    return batch_;
  }

  [[nodiscard]] Batch& for_learning() { return batch_; }

  [[nodiscard]] py::array_t<double> advice() {
    std::vector<double> actions;
    without_gil([&] { actions = batch_.advice(); });
    return rows_of<double>(actions);
  }

  void reset(std::int64_t world, std::uint64_t seed, const Settings& settings,
             const Actions& actions) {
    History history{seed, settings, {actions.data(), actions.data() + actions.size()}};
    without_gil([&] { batch_.reset(world, std::move(history)); });
  }

  void set_later_settings(std::int64_t world, const Settings& settings) {
    without_gil([&] { batch_.set_later_settings(world, settings); });
  }

  [[nodiscard]] py::tuple step(const Actions& actions) {
    without_gil([&] { batch_.step({actions.data(), static_cast<std::size_t>(actions.size())}); });
    const Transitions& out = batch_.transitions();
    return py::make_tuple(rows_of<float>(out.observations), rows_of<double>(out.rewards),
                          rows_of<bool>(out.terminated), rows_of<bool>(out.truncated),
                          rows_of<double>(out.reward_terms), flags_of(out.ended),
                          flags_of(out.started));
  }

  template <class Cell, class Stored>
  [[nodiscard]] py::array_t<Cell> rows_of(const std::vector<Stored>& values) const {
    py::array_t<Cell> rows({worlds_, std::ssize(values) / worlds_});
    std::ranges::copy(values, rows.mutable_data());
    return rows;
  }

  [[nodiscard]] const VectorInfo& info_for(const VectorInfo::Mask& wanted) const {
    std::ignore = batch();
    if (wanted.size() != worlds_) {
      throw BadInput("a mask needs a flag for each world");
    }
    return info_;
  }

  [[nodiscard]] py::tuple history(std::int64_t world) const {
    const auto& [seed, settings, actions] = batch().history(world);
    return py::make_tuple(seed, settings, Actions(std::ssize(actions), actions.data()));
  }

  bool is_in_python;

 private:
  /// None if no world has the flag.
  static py::object flags_of(const std::vector<std::uint8_t>& flags) {
    if (std::ranges::count(flags, 1) == 0) {
      return py::none();
    }
    py::array_t<bool> array(std::ssize(flags));
    std::ranges::copy(flags, array.mutable_data());
    return array;
  }

  template <class Work>
  void without_gil(const Work& work) {
    std::ignore = batch();
    is_busy_ = true;
    const std::unique_ptr<bool, void (*)(bool*)> freed(&is_busy_,
                                                       [](bool* busy) { *busy = false; });
    const Interruptible interruptible;
    const ThreadLimit limit(threads_);
    work();
  }

  std::int64_t worlds_;
  std::optional<int> threads_;
  Batch batch_;
  VectorInfo info_{batch_};
  bool is_busy_ = false;  ///< Read and written under the GIL.
};

py::dict drawn_of(const Environments& self, std::int64_t world) {
  py::dict drawn;
  for (const auto& [name, value] : self.batch().drawn(world)) {
    drawn[py::str(name)] = value;
  }
  return drawn;
}

/// Those with no value are left out.
py::dict final_metrics_of(const Environments& self, std::int64_t world) {
  const std::vector<Metric> measures = measures_of(self.batch().plan().type());
  std::vector<double> values;
  read_measures(self.batch().result(world), values);
  py::dict metrics;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    if (!std::isnan(values[i])) {
      metrics[py::str(measures[i].name)] = value_of(measures[i], values[i]);
    }
  }
  return metrics;
}

}  // namespace

Batch& batch_in(py::handle environments) {
  return environments.cast<Environments&>().for_learning();
}

void bind_batches(py::module_& module) {
  using Self = const Environments&;
  module.attr("LARGEST_OBSERVATION") = kLargestObservation;
  py::class_<Environments>(module, "Batch")
      .def(py::init([](const SweepBuilder& builder, std::int64_t worlds, Texts seats,
                       const Redraws& redraws, int autoreset, std::optional<int> threads,
                       std::optional<std::int64_t> most_steps) {
        const Watch baking(check_signals);
        const ThreadLimit limit(threads);
        return std::make_unique<Environments>(builder, worlds, std::move(seats), redraws, autoreset,
                                              threads, most_steps);
      }))
      .def("reset", &Environments::reset)
      .def("set_later_settings", &Environments::set_later_settings)
      .def("mean_step_s",
           [](Self self, std::uint64_t seed, const Settings& settings) {
             return self.batch().mean_step_s(seed, settings);
           })
      .def("step", &Environments::step)
      .def("advice", &Environments::advice)
      .def("calls_python", [](Self self) { return self.is_in_python; })
      .def("decision_hz",
           [](Self self) {
             const Plan& plan = self.batch().plan();
             return NewerConditions::of(plan.type(), plan.values(0)).players.decision_hz;
           })
      .def("observes_dt", [](Self self) { return self.batch().observes_dt(); })
      .def("dt_s",
           [](Self self, std::int64_t world) { return self.batch().transitions().dt_s.at(world); })
      .def("start_info",
           [](Self self, const VectorInfo::Mask& wanted) {
             return self.info_for(wanted).of_start(wanted);
           })
      .def("step_info",
           [](Self self, const VectorInfo::Mask& wanted) {
             return self.info_for(wanted).of_step(wanted);
           })
      .def("metrics", final_metrics_of)
      .def("history", &Environments::history)
      .def("drawn", drawn_of)
      .def("assets", [](Self self) { return self.batch().plan().assets().loaded(); })
      .def("warnings", [](Self self) { return self.batch().plan().warnings(); })
      .def("observations",
           [](Self self) { return self.rows_of<float>(self.batch().transitions().observations); })
      .def("final_observations",
           [](Self self) {
             return self.rows_of<float>(self.batch().transitions().final_observations);
           })
      .def("seed", [](Self self, std::int64_t world) { return self.batch().history(world).seed; })
      .def("next_seed", [](Self self, std::int64_t world) { return self.batch().next_seed(world); })
      .def("is_out", [](Self self, std::int64_t world,
                        std::size_t seat) { return self.batch().episode(world).is_out(seat); })
      .def("state_hash",
           [](Self self, std::int64_t world) {
             return hash_text(self.batch().result(world).state_hash);
           })
      .def("draw",
           [](Self self, std::int64_t world) { return self.batch().episode(world).draw(); });
}

}  // namespace feelbench::bindings
