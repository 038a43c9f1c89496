#include "vector_info.hpp"

#include <pybind11/numpy.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/hash.hpp"
#include "files/measures.hpp"

namespace py = pybind11;

namespace feelbench::bindings {
namespace {

template <class Cell>
py::array_t<Cell> zeros(std::size_t size) {
  py::array_t<Cell> array(static_cast<py::ssize_t>(size));
  std::fill_n(array.mutable_data(), size, Cell{});
  return array;
}

/// One key of an info.
class Entry {
 public:
  Entry(const py::dict& info, const std::string& name, ValueType type, std::size_t worlds)
      : mask_(zeros<bool>(worlds)) {
    if (type == ValueType::real) {
      values_ = zeros<double>(worlds);
    } else if (type == ValueType::integer) {
      values_ = zeros<std::int64_t>(worlds);
    } else {
      values_ = py::module_::import("numpy").attr("empty")(worlds, "O");
    }
    info[py::str(name)] = values_;
    info[py::str("_" + name)] = mask_;
  }

  void set(std::size_t world, const Value& value) {
    values_[py::int_(world)] = std::visit([](const auto& held) { return py::cast(held); }, value);
    mask_.mutable_data()[world] = true;
  }

 private:
  py::object values_;
  py::array_t<bool> mask_;
};

/// A dict within an info, which gains a key when the first world has a value for it.
class Section {
 public:
  Section(py::dict info, std::size_t worlds) : info_(std::move(info)), worlds_(worlds) {}

  void set(const std::string& name, std::size_t world, const Value& value) {
    const ValueType number =
        std::holds_alternative<double>(value) ? ValueType::real : ValueType::integer;
    const bool is_object =
        std::holds_alternative<std::string>(value) || std::holds_alternative<bool>(value);
    entries_.try_emplace(name, info_, name, is_object ? ValueType::text : number, worlds_)
        .first->second.set(world, value);
  }

 private:
  py::dict info_;
  std::size_t worlds_;
  std::map<std::string, Entry> entries_;
};

py::dict add_section(const py::dict& info, const std::string& name, std::span<const bool> mask) {
  py::dict section;
  info[py::str(name)] = section;
  info[py::str("_" + name)] = py::array_t<bool>(std::ssize(mask), mask.data());
  return section;
}

Value value_of(const Metric& measure, double number) {
  if (measure.type == ValueType::choice) {
    return measure.choices.at(static_cast<std::size_t>(number));
  }
  return measure.type == ValueType::real ? Value(number) : Value(static_cast<std::int64_t>(number));
}

void add_results(const Batch& batch, std::span<const bool> ended, const py::dict& info) {
  const std::vector<Metric> measures = measures_of(batch.plan().type());
  Section metrics(add_section(info, "metrics", ended), ended.size());
  Entry hashes(info, "state_hash", ValueType::text, ended.size());
  std::vector<double> values;
  for (std::int64_t world = 0; world < std::ssize(ended); ++world) {
    if (ended[world]) {
      read_measures(batch.result(world), values);
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (!std::isnan(values[i])) {
          metrics.set(measures[i].name, world, value_of(measures[i], values[i]));
        }
      }
      hashes.set(world, hash_text(batch.result(world).state_hash));
    }
  }
}

}  // namespace

py::dict start_info(const Batch& batch, std::span<const bool> wanted) {
  py::dict info;
  Entry seeds(info, "seed", ValueType::integer, wanted.size());
  Section parameters(add_section(info, "parameters", wanted), wanted.size());
  for (std::int64_t world = 0; world < std::ssize(wanted); ++world) {
    if (wanted[world]) {
      seeds.set(world, static_cast<std::int64_t>(batch.history(world).seed));
      for (const auto& [name, value] : batch.drawn(world)) {
        parameters.set(name, world, value);
      }
    }
  }
  return info;
}

py::dict step_info(const Batch& batch, std::span<const bool> wanted) {
  const Transitions& out = batch.transitions();
  const std::vector<RewardTerm>& declared = batch.plan().type().seats[batch.seats()[0]].rewards;
  const std::size_t width = out.reward_terms.size() / wanted.size();
  py::dict info;
  const py::dict terms = add_section(info, "reward_terms", wanted);
  for (std::size_t term = 0; term < declared.size(); ++term) {
    py::array_t<double> column(std::ssize(wanted));
    double* const cells = column.mutable_data();
    for (std::size_t world = 0; world < wanted.size(); ++world) {
      cells[world] = wanted[world] ? out.reward_terms[world * width + term] : 0;
    }
    terms[py::str(declared[term].name)] = column;
    terms[py::str("_" + declared[term].name)] =
        py::array_t<bool>(std::ssize(wanted), wanted.data());
  }
  py::array_t<bool> ended(std::ssize(wanted));
  const std::span<bool> flags(ended.mutable_data(), wanted.size());
  std::ranges::transform(wanted, out.ended, flags.begin(), std::logical_and());
  if (std::ranges::count(flags, true) > 0) {
    add_results(batch, flags, info);
  }
  return info;
}

}  // namespace feelbench::bindings
