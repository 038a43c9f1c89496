#include "files/csv_line.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace feelbench {
namespace {

template <class Number>
void append(std::string& text, Number number) {
  std::array<char, 32> digits{};
  text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{},"), number));
}

}  // namespace

CsvLine& CsvLine::text(std::string_view cell) {
  constexpr std::string_view kFormulaStarts = "=+-@' \t\r";
  // Spreadsheets in many countries split at semicolons, which would start a new cell.
  const bool needs_quotes = std::ranges::any_of(cell, [](char c) {
    return c == ',' || c == ';' || c == '"' || c == '\t' || c == '\n' || c == '\r';
  });
  if (needs_quotes) {
    text_ += '"';
  }
  bool at_start = true;
  for (const char letter : cell) {
    if (at_start && kFormulaStarts.find(letter) != std::string_view::npos) {
      text_ += '\'';
    }
    at_start = letter == ';';
    text_.append(letter == '"' ? 2 : 1, letter);
  }
  text_ += needs_quotes ? "\"," : ",";
  return *this;
}

CsvLine& CsvLine::number(double cell) {
  if (std::isnan(cell)) {
    text_ += ',';
  } else {
    append(text_, cell + 0.0);  // Adding zero turns -0 into 0.
  }
  return *this;
}

CsvLine& CsvLine::integer(std::int64_t cell) {
  append(text_, cell);
  return *this;
}

CsvLine& CsvLine::value(const Value& cell) {
  if (const auto* real = std::get_if<double>(&cell)) {
    return number(*real);
  }
  if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
    return integer(*whole);
  }
  return text(to_text(cell));
}

}  // namespace feelbench
