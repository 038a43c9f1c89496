#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/names.hpp"
#include "feelbench/schema.hpp"

namespace feelbench {

/// A declared struct with these settings over its defaults. `kind` is what a misspelt name is
/// called. Throws BadInput.
template <class Struct>
Struct read_settings(std::string_view kind, std::span<const Setting> settings) {
  static const Schema<Struct> schema;
  const std::vector<Parameter>& parameters = schema.parameters();
  static const std::vector<std::string> names = names_of(parameters);
  std::vector<Value> values;
  values.reserve(parameters.size());
  for (const Parameter& parameter : parameters) {
    values.push_back(parameter.default_value);
  }
  for (const auto& [name, value] : settings) {
    const std::size_t index = find_name(kind, name, names);
    values[index] = parameters[index].accept(value);
  }
  return schema.bind(values);
}

}  // namespace feelbench
