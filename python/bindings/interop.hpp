#pragma once

#include <pybind11/pybind11.h>

#include <string>
#include <utility>
#include <vector>

#include "feelbench/parameter.hpp"

namespace feelbench::bindings {

// Values arrive as text, so that Python and the command line accept and refuse the same things.
using Texts = std::vector<std::string>;
using NamedTexts = std::vector<std::pair<std::string, std::string>>;

inline std::vector<Setting> settings_of(const NamedTexts& texts) {
  std::vector<Setting> settings;
  settings.reserve(texts.size());
  for (const auto& [name, text] : texts) {
    settings.push_back({name, text});
  }
  return settings;
}

/// Lets Ctrl-C in. For use while the GIL is released.
inline void check_signals() {
  const pybind11::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) {
    throw pybind11::error_already_set();
  }
}

}  // namespace feelbench::bindings
