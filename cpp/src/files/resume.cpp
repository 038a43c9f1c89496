#include "files/resume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "core/input_file.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "files/metadata.hpp"

namespace feelbench {
namespace {

constexpr std::size_t kLargestMetadataMb = 1000;
constexpr std::int64_t kLinesBetweenWatches = 20'000;

[[noreturn]] void refuse(const std::string& path, std::string_view reason) {
  throw BadInput(fmt::format("cannot resume {}: {}", in_quotes(path), reason));
}

[[noreturn]] void refuse_line(const std::string& path, std::int64_t number,
                              std::string_view change = "has been changed") {
  refuse(path, fmt::format("line {} {}; a table must be just as feelbench wrote it, and not saved "
                           "again by an editor or a spreadsheet",
                           number, change));
}

/// Names the changes that do not show in an editor.
void check_unseen(const std::string& path, std::int64_t number, std::string_view line) {
  if (line.find('\r') != std::string_view::npos) {
    refuse_line(path, number, "ends in CR or CRLF, and not LF");
  }
  if (line.find_first_not_of(" \t,\n") == std::string_view::npos) {
    refuse_line(path, number, "is blank");
  }
}

/// Reads a line with its newline. A last line without one was cut short, and does not count.
bool read_whole_line(std::istream& file, std::string& line) {
  const bool whole = std::getline(file, line) && !file.eof();
  line += whole ? "\n" : "";
  return whole;
}

void check_metadata(const Unfinished& table) {
  const std::string path = table.path + ".json";
  const std::string found = read_text_file(path, kLargestMetadataMb);
  if (found.empty()) {  // Opening the outputs has created any that were absent.
    refuse(table.path, in_quotes(path) + ", which says what sweep it holds, is missing");
  }
  const auto key = metadata_difference(found, table.metadata);
  if (key) {
    refuse(table.path, fmt::format("it is from a different sweep (see \"{}\" in its .json)", *key));
  }
}

/// Turns the cells after a line's labels back into measures. False if they are not measures.
bool parse_measures(std::string_view text, std::span<const Metric> measures,
                    std::vector<double>& values) {
  const std::vector<std::string_view> cells = split(text, ',');
  if (cells.size() != measures.size() + 1) {
    return false;
  }
  values.assign(measures.size(), kNoValue);
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const std::vector<std::string>& choices = measures[i].choices;
    const auto choice = std::ranges::find(choices, cells[i]);
    const std::optional<double> number = choices.empty() ? parse_number(cells[i]) : std::nullopt;
    if (choice != choices.end()) {
      values[i] = static_cast<double>(choice - choices.begin());
    } else if (number) {
      values[i] = *number;
    } else if (!cells[i].empty()) {
      return false;
    }
  }
  return true;
}

/// Runs the last kept episode again. Versions alone would miss a rebuilt or edited simulation.
void check_reproduced(const Unfinished& table, std::int64_t row, std::string_view line) {
  std::string again;
  const SweepOptions options{
      .threads = 1, .first_row = row, .end_row = row + 1, .watch = table.watch};
  run_sweep(table.plan, options, [&](const Row& played) {
    std::vector<double> measures;
    read_measures(played.result, measures);
    table.layout.write(played, measures, again);
  });
  if (again != line) {
    refuse(table.path, "this build does not reproduce its last row, or that has been edited");
  }
}

}  // namespace

Kept inspect_table(const Unfinished& table, Judge& judge) {
  std::ifstream file(table.path, std::ios::binary);
  const std::string header = table.layout.header();
  std::string line;
  if (!read_whole_line(file, line) && header.starts_with(line)) {
    return {};
  }
  check_metadata(table);
  check_unseen(table.path, 1, line);
  if (line != header) {
    refuse_line(table.path, 1);
  }

  const Sweep& sweep = table.plan.sweep();
  const std::vector<Metric> measures = measures_of(table.plan.type());
  Kept kept{.table_bytes = std::ssize(header)};
  Point point;
  std::vector<double> values;
  std::string last_line;
  for (std::int64_t lines = 2; read_whole_line(file, line); ++lines) {
    check_unseen(table.path, lines, line);
    if (kept.episodes == table.plan.episodes()) {
      refuse(table.path, "it has more rows than the sweep");
    }
    if (kept.episodes % sweep.seeds == 0) {
      point = table.plan.point(kept.episodes / sweep.seeds);
    }
    std::string labels;
    const std::int64_t seed = sweep.first_seed + kept.episodes % sweep.seeds;
    write_labels(table.plan, point, table.summary ? std::nullopt : std::optional(seed), labels);
    if (!line.starts_with(labels) ||
        (!table.summary &&
         !parse_measures(std::string_view(line).substr(labels.size()), measures, values))) {
      refuse_line(table.path, lines);
    }
    if (!table.summary) {
      judge.add(values);
    }
    kept.episodes += table.summary ? sweep.seeds : 1;
    kept.table_bytes += std::ssize(line);
    last_line.swap(line);
    if (table.watch && lines % kLinesBetweenWatches == 0) {
      table.watch(kept.episodes);
    }
  }
  if (!table.summary && kept.episodes > 0) {
    check_reproduced(table, kept.episodes - 1, last_line);
  }
  return kept;
}

std::int64_t inspect_trace(const std::string& path, const Layout& layout, std::int64_t episodes) {
  if (episodes == 0) {
    return 0;
  }
  std::ifstream file(path, std::ios::binary);
  std::string line;
  if (!read_whole_line(file, line) || line != layout.header()) {
    refuse(path, "it is not this sweep's trace");
  }
  std::int64_t bytes = std::ssize(line);
  double last_row = -1;
  while (read_whole_line(file, line)) {
    last_row = parse_number(std::string_view(line).substr(0, line.find(','))).value_or(-1);
    if (last_row >= static_cast<double>(episodes)) {
      break;
    }
    bytes += std::ssize(line);
  }
  if (last_row < static_cast<double>(episodes - 1)) {
    refuse(path, "it ends before the table does");
  }
  return bytes;
}

}  // namespace feelbench
