#include "outputs.hpp"

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include <optional>
#include <utility>
#include <variant>

#include "files/csv_sink.hpp"
#include "files/junit.hpp"
#include "files/output_file.hpp"
#include "interop.hpp"

namespace py = pybind11;

namespace feelbench::bindings {
namespace {

/// An OutputFile whose claim ends when Python says so, and not when it is collected.
class Claim {
 public:
  Claim(const std::string& path, const Texts& inputs) : file_(std::in_place, path, inputs) {}

  void write(const py::bytes& content) {
    if (!file_) {
      throw std::logic_error("the claim has ended");
    }
    if (!std::exchange(has_started_, true)) {
      file_->start_at(0);
    }
    file_->write(std::string_view(content));
  }

  void finish_with(const py::bytes& content) {
    write(content);
    if (file_) {
      file_->finish();
    }
  }

  void release() { file_.reset(); }

 private:
  std::optional<OutputFile> file_;
  bool has_started_ = false;
};

using CsvColumn = std::variant<py::array_t<std::int64_t, 0>, py::array_t<double, 0>, Texts>;

py::bytes csv_of(const Texts& names, const std::vector<CsvColumn>& columns, py::ssize_t rows) {
  std::string text;
  CsvSink csv(text);
  for (const std::string& name : names) {
    csv.text(name);
  }
  csv.end_row();
  for (py::ssize_t row = 0; row < rows; ++row) {
    for (const CsvColumn& cells : columns) {
      std::visit([&](const auto& held) { csv.value(held.at(row)); }, cells);
    }
    csv.end_row();
  }
  return text;
}

/// A suite's name, its seconds, and whether each case passed, with its name and its text.
using Suite =
    std::tuple<std::string, double, std::vector<std::tuple<bool, std::string, std::string>>>;

py::bytes junit_of(const std::vector<Suite>& suites) {
  std::vector<FeelTest> tests;
  for (const auto& [name, wall_s, cases] : suites) {
    FeelTest& test = tests.emplace_back(FeelTest{.name = name, .wall_s = wall_s});
    for (const auto& [passed, subject, text] : cases) {
      test.verdicts.push_back({passed, subject, text});
    }
  }
  return junit_xml(tests);
}

}  // namespace

void bind_outputs(py::module_& module) {
  py::class_<Claim>(module, "OutputFile")
      .def(py::init<const std::string&, const Texts&>())
      .def("write", &Claim::write)
      .def("finish_with", &Claim::finish_with)
      .def("release", &Claim::release);
  module.def("journal_of",
             [](const std::string& path) { return py::bytes(OutputFile::journal_of(path)); });
  module.def("csv_of", csv_of);
  module.def("junit_of", junit_of);
}

}  // namespace feelbench::bindings
