#include "python_code.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <atomic>

#include "cli/commands.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "interop.hpp"
#include "own_scenario.hpp"

namespace py = pybind11;

namespace feelbench::bindings {
namespace {

py::object failures() { return py::module_::import("feelbench._scenarios.failures"); }

py::object exception_of(const py::error_already_set& raised) {
  if (raised.trace()) {
    PyException_SetTraceback(raised.value().ptr(), raised.trace().ptr());
  }
  return raised.value();
}

class Python final : public Interpreter {
 public:
  void hold(const std::function<void()>& work) const override {
    const py::gil_scoped_acquire acquire;
    work();
  }

  void let_go(const std::function<void()>& work) const override {
    const py::gil_scoped_acquire acquire;
    const py::gil_scoped_release release;
    work();
  }

  [[nodiscard]] bool may_fork() const override { return is_own_process; }

  [[nodiscard]] pid_t fork() const override {
    const py::gil_scoped_acquire acquire;
    flush();
    PyOS_BeforeFork();
    const pid_t process = ::fork();
    if (process == 0) {
      PyOS_AfterFork_Child();
    } else {
      PyOS_AfterFork_Parent();
    }
    return process;
  }

  void flush() const override {
    const py::gil_scoped_acquire acquire;
    for (const char* name : {"stdout", "stderr"}) {
      if (PyObject* stream = PySys_GetObject(name)) {
        Py_XDECREF(PyObject_CallMethod(stream, "flush", nullptr));
        PyErr_Clear();  // A stream that is closed is no reason to lose a row.
      }
    }
  }

  std::atomic<bool> is_own_process = false;
};

Python& the_python() {
  static Python python;
  return python;
}

/// As main() gets them.
std::vector<char*> pointers_to(Texts& words) {
  std::vector<char*> arguments;
  for (std::string& word : words) {
    arguments.push_back(word.data());
  }
  arguments.push_back(nullptr);
  return arguments;
}

int run_command(Texts words) {
  return cli::run_program(builtin_scenarios(), load_python_file, static_cast<int>(words.size()),
                          pointers_to(words).data());
}

/// The viewer is a library of its own, so that this module needs no SDL.
int run_viewer(const std::string& library_path, Texts words) {
  void* const library = ::dlopen(library_path.c_str(), RTLD_NOW);
  void* const entry = library != nullptr ? ::dlsym(library, "feelbench_view") : nullptr;
  if (entry == nullptr) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe)
    throw BadInput("the Python package has no viewer: " + printable(::dlerror()));
  }
  const PythonLoader loader = load_python_file;
  return reinterpret_cast<int (*)(const PythonLoader*, int, char**)>(entry)(
      &loader, static_cast<int>(words.size()), pointers_to(words).data());
}

}  // namespace

PythonError::PythonError(const py::error_already_set& raised, const std::string& doing,
                         bool is_loading)
    : CodeError(failures()
                    .attr("blame")(exception_of(raised), readable(doing), is_loading)
                    .cast<std::string>()),
      exception_(shared(raised.value())) {
  is_from_loading = is_loading;
  files = failures().attr("files_of")(*exception_).cast<Texts>();
}

void PythonError::restore() const { py::set_error(py::type::handle_of(*exception_), *exception_); }

const Interpreter& python_interpreter() { return the_python(); }

void load_python_file(const std::string& path, CodeFile& into) {
  const py::gil_scoped_acquire acquire;
  try {
    const char* reader =
        is_game_file(path) ? "feelbench._games.scenario" : "feelbench._scenarios.code_file";
    const auto [classes, imported] = py::module_::import(reader)
                                         .attr("load")(py::bytes(path))
                                         .cast<std::pair<py::list, Texts>>();
    for (const py::handle kind : classes) {
      into.types.push_back(own_scenario_type(py::reinterpret_borrow<py::object>(kind)));
    }
    for (const std::string& module : imported) {
      into.files.add(module);
    }
  } catch (const py::error_already_set& raised) {
    if (is_game_file(path) && (raised.matches(PyExc_ValueError) || raised.matches(PyExc_OSError))) {
      throw BadInput(
          py::str(raised.value()).attr("encode")("utf-8", "replace").cast<std::string>());
    }
    throw PythonError(raised, "the loading of " + in_quotes(path), true);
  }
}

void bind_python_code(py::module_& module) {
  module.def("allow_forking", [] { the_python().is_own_process = true; });
  module.def("check_for_stop", Watch::poll);
  module.def("run_command", run_command);
  module.def("run_viewer", run_viewer);
}

}  // namespace feelbench::bindings
