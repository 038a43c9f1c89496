#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "feelbench/parameter.hpp"

namespace feelbench {

/// What a declaration says beyond its name. Numeric parameters need a range.
struct About {
  std::string unit;
  double min = 0;
  double max = 0;
  std::vector<std::string> choices;  ///< For an enum: a name per enumerator, in order from 0.
  bool is_path = false;              ///< For a string: in a scenario file, it is relative to that.
  bool is_tree = false;              ///< For a string: it is nested data, which arrives as JSON.
  void (*check_tree)(const std::string&) = nullptr;  ///< Refuses such data as soon as it is given.
  std::string help;
};

/// The type that a member is declared as. An enum is a choice.
template <class Member>
constexpr ValueType value_type_of() {
  if constexpr (std::is_same_v<Member, bool>) {
    return ValueType::boolean;
  } else if constexpr (std::is_enum_v<Member>) {
    return ValueType::choice;
  } else if constexpr (std::is_integral_v<Member>) {
    return ValueType::integer;
  } else if constexpr (std::is_floating_point_v<Member>) {
    return ValueType::real;
  } else {
    static_assert(std::is_same_v<Member, std::string>, "not a parameter or metric type");
    return ValueType::text;
  }
}

/// Binds named parameters to the members of a struct, whose initialisers are their defaults.
///
/// The struct lists them in `static void declare(Schema<Struct>&)`.
template <class Struct>
class Schema {
 public:
  Schema() { Struct::declare(*this); }

  template <class Member>
  void add(std::string name, Member Struct::* member, const About& about) {
    const ValueType plain = about.is_tree ? ValueType::tree : value_type_of<Member>();
    parameters_.push_back({std::move(name), about.is_path ? ValueType::path : plain,
                           to_value(Struct{}.*member, about.choices), about.unit, about.min,
                           about.max, about.choices, about.help, about.check_tree});
    binders_.push_back([member, choices = about.choices](Struct& target, const Value*& next) {
      target.*member = from_value<Member>(*next++, choices);
    });
  }

  /// Takes in every parameter that a member struct declares.
  template <class Part>
  void include(Part Struct::* member) {
    const Schema<Part> part;
    parameters_.insert(parameters_.end(), part.parameters().begin(), part.parameters().end());
    binders_.push_back([member, part](Struct& target, const Value*& next) {
      target.*member = part.bind({next, part.parameters().size()});
      next += part.parameters().size();
    });
  }

  [[nodiscard]] const std::vector<Parameter>& parameters() const { return parameters_; }

  /// The struct for these values: one accepted value per parameter, in order.
  [[nodiscard]] Struct bind(std::span<const Value> values) const {
    Struct target{};
    const Value* next = values.data();
    for (const auto& binder : binders_) {
      binder(target, next);
    }
    return target;
  }

 private:
  template <class Member>
  static Value to_value(const Member& member, const std::vector<std::string>& choices) {
    if constexpr (std::is_enum_v<Member>) {
      return choices.at(static_cast<std::size_t>(member));
    } else {
      return member;
    }
  }

  template <class Member>
  static Member from_value(const Value& value, const std::vector<std::string>& choices) {
    if constexpr (std::is_enum_v<Member>) {
      const auto chosen = std::ranges::find(choices, std::get<std::string>(value));
      return static_cast<Member>(chosen - choices.begin());
    } else if constexpr (value_type_of<Member>() == ValueType::integer) {
      return static_cast<Member>(std::get<std::int64_t>(value));
    } else {
      return std::get<Member>(value);
    }
  }

  std::vector<Parameter> parameters_;
  std::vector<std::function<void(Struct&, const Value*&)>> binders_;
};

/// Binds named metrics to the members of a struct: doubles, integers, or enums for outcomes.
///
/// The struct lists them in `static void declare(MetricSchema<Struct>&)`.
template <class Struct>
class MetricSchema {
 public:
  MetricSchema() { Struct::declare(*this); }

  template <class Member>
  void add(std::string name, Member Struct::* member, const About& about) {
    static_assert(!std::is_same_v<Member, bool>, "count with an int, so that it has a mean");
    metrics_.push_back(
        {std::move(name), value_type_of<Member>(), about.unit, about.choices, about.help});
    readers_.push_back(
        [member](const Struct& source) { return static_cast<double>(source.*member); });
  }

  /// For a count or an outcome that an episode may not produce.
  template <class Member>
  void add(std::string name, std::optional<Member> Struct::* member, const About& about) {
    metrics_.push_back(
        {std::move(name), value_type_of<Member>(), about.unit, about.choices, about.help});
    readers_.push_back([member](const Struct& source) {
      const std::optional<Member>& held = source.*member;
      return held ? static_cast<double>(*held) : kNoValue;
    });
  }

  /// Takes in every metric that a member struct declares.
  template <class Part>
  void include(Part Struct::* member) {
    const MetricSchema<Part> part;
    metrics_.insert(metrics_.end(), part.metrics_.begin(), part.metrics_.end());
    for (const auto& reader : part.readers_) {
      readers_.push_back([member, reader](const Struct& source) { return reader(source.*member); });
    }
  }

  [[nodiscard]] const std::vector<Metric>& metrics() const { return metrics_; }

  /// Appends a value per metric, in order.
  void read(const Struct& source, std::vector<double>& values) const {
    for (const auto& reader : readers_) {
      values.push_back(reader(source));
    }
  }

 private:
  template <class Whole>
  friend class MetricSchema;

  std::vector<Metric> metrics_;
  std::vector<std::function<double(const Struct&)>> readers_;
};

}  // namespace feelbench
