#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "feelbench/parameter.hpp"

namespace feelbench {

/// Appends cells to a CSV text, each followed by a comma until end() finishes the line.
class CsvLine {
 public:
  explicit CsvLine(std::string& text) : text_(text) {}

  /// Quoted where needed. Where a spreadsheet could see a formula begin, which is at the start or
  /// after a semicolon, an apostrophe goes first. So does one before an apostrophe, to be
  /// reversible.
  CsvLine& text(std::string_view cell);

  /// Shortest round-trip. NaN is an empty cell.
  CsvLine& number(double cell);
  CsvLine& integer(std::int64_t cell);
  CsvLine& value(const Value& cell);

  void end() { text_.back() = '\n'; }

 private:
  std::string& text_;
};

}  // namespace feelbench
