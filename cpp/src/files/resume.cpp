#include "files/resume.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/input_file.hpp"
#include "core/text.hpp"
#include "core/watch.hpp"
#include "feelbench/error.hpp"
#include "files/csv_sink.hpp"
#include "files/metadata.hpp"
#include "scenario/code.hpp"

namespace feelbench {
namespace {

constexpr std::size_t kLargestMetadataMb = 1000;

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
  Watch::poll();
  const bool whole = std::getline(file, line) && !file.eof();
  line += whole ? "\n" : "";
  return whole;
}

/// False if other versions of feelbench, the engines or a user's code wrote the table.
bool check_metadata(const Unfinished& table) {
  const std::string path = table.path + ".json";
  if (std::error_code unknown; !std::filesystem::exists(path, unknown)) {
    refuse(table.path, in_quotes(path) + ", which says what sweep it holds, is missing");
  }
  const std::string found = read_text_file(path, kLargestMetadataMb);
  const auto key = metadata_difference(found, table.metadata);
  if (key) {
    refuse(table.path, fmt::format("it is from a different sweep (see \"{}\" in its .json)", *key));
  }
  return has_same_versions(found, table.metadata);
}

/// Turns the cells after a line's labels back into measures. False if they are not measures.
/// The hash follows them, and then a game's failure, which may have commas in it.
bool parse_measures(std::string_view text, std::span<const Metric> measures, bool is_game,
                    std::vector<double>& values) {
  const std::vector<std::string_view> cells = split(text, ',');
  if (is_game ? cells.size() < measures.size() + 2 : cells.size() != measures.size() + 1) {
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

/// Whether the episodes from `first_row` up to `end_row` give the lines that start at `first_byte`.
bool is_reproduced(const Unfinished& table, std::int64_t first_row, std::int64_t end_row,
                   std::int64_t first_byte) {
  struct Differs {};
  std::ifstream file(table.path, std::ios::binary);
  file.seekg(first_byte);
  std::vector<double> measures;
  try {
    run_sweep(table.plan, {table.threads, first_row, end_row}, [&](const Row& played) {
      std::string again;
      read_measures(played.result, measures);
      CsvSink csv(again);
      table.layout.write(played, measures, csv);
      if (std::string line; !again.empty() && (!read_whole_line(file, line) || line != again)) {
        throw Differs();
      }
    });
  } catch (const Differs&) {
    return false;
  }
  return true;
}

/// Versions alone would miss a rebuilt or edited simulation, so the last line is played again.
/// Another version may have changed any result, so then all are.
void check_reproduced(const Unfinished& table, const Kept& kept, std::int64_t last_line_bytes,
                      bool is_same_version) {
  if (!is_same_version) {
    if (!is_reproduced(table, 0, kept.episodes, std::ssize(table.layout.header()))) {
      refuse(table.path, has_code_file(table.plan.type())
                             ? "another version of the scenario's code or of feelbench wrote it, "
                               "and this one gives other results"
                             : "another version wrote it, and this one gives other results");
    }
    return;
  }
  const std::int64_t episodes = table.summary ? table.plan.sweep().seeds : 1;
  if (!is_reproduced(table, kept.episodes - episodes, kept.episodes,
                     kept.table_bytes - last_line_bytes)) {
    refuse(table.path,
           "its last row now gives another result: this build does not reproduce it, or it has "
           "been edited");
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
  const bool is_same_version = check_metadata(table);
  check_unseen(table.path, 1, line);
  if (line != header) {
    refuse_line(table.path, 1);
  }

  const Sweep& sweep = table.plan.sweep();
  const std::vector<Metric> measures = measures_of(table.plan.type());
  Kept kept{.table_bytes = std::ssize(header)};
  Point point;
  std::vector<double> values;
  std::int64_t last_line_bytes = 0;
  for (std::int64_t lines = 2; read_whole_line(file, line); ++lines) {
    check_unseen(table.path, lines, line);
    if (kept.episodes == table.plan.episodes()) {
      refuse(table.path, "it has more rows than the sweep");
    }
    if (kept.episodes % sweep.seeds == 0) {
      point.values = table.plan.values(kept.episodes / sweep.seeds);
    }
    std::string labels;
    const std::int64_t seed = sweep.first_seed + kept.episodes % sweep.seeds;
    CsvSink csv(labels);
    write_labels(table.plan, point, table.summary ? std::nullopt : std::optional(seed), csv);
    if (!line.starts_with(labels) ||
        (!table.summary && !parse_measures(std::string_view(line).substr(labels.size()), measures,
                                           game_of(table.plan.type()) != nullptr, values))) {
      refuse_line(table.path, lines);
    }
    if (!table.summary) {
      judge.add(values);
    }
    kept.episodes += table.summary ? sweep.seeds : 1;
    last_line_bytes = std::ssize(line);
    kept.table_bytes += last_line_bytes;
  }
  if (kept.episodes > 0) {
    check_reproduced(table, kept, last_line_bytes, is_same_version);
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
