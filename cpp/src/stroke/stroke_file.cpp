#include "stroke/stroke_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/hash.hpp"
#include "core/input_file.hpp"
#include "core/sheet.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "stroke/checks.hpp"

namespace feelbench {
namespace {

constexpr std::size_t kLargestStrokeFileMb = 200;
constexpr double kLatestMs = 1e15;

constexpr std::array<std::string_view, 5> kIdKeys = {"stroke", "strokeid", "strokeindex",
                                                     "strokeno", "strokenumber"};
constexpr std::array<std::string_view, 2> kTimeKeys = {"tms", "timems"};
constexpr std::array<std::string_view, 2> kXKeys = {"x", "xpx"};
constexpr std::array<std::string_view, 2> kYKeys = {"y", "ypx"};

std::optional<std::size_t> only_column(const SheetHeader& header,
                                       std::span<const std::string_view> keys) {
  const auto matches = [&](const std::string& heading) {
    return std::ranges::count(keys, heading_key(heading)) > 0;
  };
  if (std::ranges::count_if(header.row.cells, matches) > 1) {
    throw BadInput(fmt::format("line {} has two columns named {}", header.row.line,
                               in_quotes(header.row.cell(header.column(keys)))));
  }
  return header.column(keys);
}

/// A column that must be there, with a number in every row.
class NeededColumn {
 public:
  NeededColumn(const SheetHeader& header, std::span<const std::string_view> keys,
               std::string_view name, double bound)
      : index_(only_column(header, keys)),
        name_(name),
        bound_(bound),
        separator_(header.separator) {
    if (!index_) {
      throw BadInput(fmt::format("line {} has no column named {}; it needs stroke, t_ms, x and y",
                                 header.row.line, name));
    }
  }

  double read(const SheetRow& row, NumberColumn& numbers) const {
    const std::string_view cell = row.cell(index_);
    if (separator_ == ',' && !cell.starts_with("0,") && cell.size() > 4 &&
        cell[cell.size() - 4] == ',' && cell.find('.') == std::string_view::npos) {
      throw BadInput(
          fmt::format("line {}: {} is ambiguous; use a decimal point, and do not group thousands",
                      row.line, in_quotes(cell)));
    }
    const std::optional<double> number = numbers.read(cell, row.line);
    const bool is_valid = number && std::abs(*number) <= bound_;
    if (!is_valid) {
      throw BadInput(fmt::format("line {}: {} must be a number within {:g}, not {}", row.line,
                                 name_, bound_, in_quotes(cell)));
    }
    return *number;
  }

 private:
  std::optional<std::size_t> index_;
  std::string_view name_;
  double bound_;
  char separator_;
};

class StrokeParser {
 public:
  explicit StrokeParser(const SheetHeader& header)
      : header_(header),
        id_column_(only_column(header, kIdKeys)),
        time_(header, kTimeKeys, "t_ms", kLatestMs),
        x_(header, kXKeys, "x", kFurthestPx),
        y_(header, kYKeys, "y", kFurthestPx) {
    if (!id_column_ && header.row.width() > 3) {
      throw BadInput(
          fmt::format("line {} has no column named stroke; only a file of one stroke, with just "
                      "t_ms, x and y, can do without",
                      header.row.line));
    }
  }

  void add(const SheetRow& row) {
    if (row.line <= header_.row.line || row.cells == header_.row.cells) {
      return;
    }
    if (row.width() > header_.row.width()) {
      throw BadInput(fmt::format("line {} has {} cells, but the header has {}", row.line,
                                 row.width(), header_.row.width()));
    }
    const Vec2 point_px{x_.read(row, numbers_), y_.read(row, numbers_)};
    const double at_ms = time_.read(row, numbers_);
    Gesture& stroke = stroke_of(row, at_ms);
    const double at_s = (at_ms - start_ms_) / 1000;
    if (!stroke.times_s.empty() && at_s < stroke.duration_s()) {
      throw BadInput(
          fmt::format("line {}: t_ms goes back, to {}; sort a stroke's rows by time, and give each "
                      "stroke its own "
                      "name in the column stroke",
                      row.line, at_ms));
    }
    if (stroke.times_s.size() == kMostStrokePoints) {
      throw BadInput(
          fmt::format("line {}: a stroke can have up to {} points", row.line, kMostStrokePoints));
    }
    stroke.times_s.push_back(at_s);
    stroke.points_px.push_back(point_px);
  }

  std::vector<Gesture> finish() && {
    if (strokes_.empty()) {
      throw BadInput("it has no rows below its header");
    }
    return std::move(strokes_);
  }

 private:
  /// A row that names no stroke goes on with the one above it.
  Gesture& stroke_of(const SheetRow& row, double at_ms) {
    const std::string_view id = row.cell(id_column_);
    if (strokes_.empty() || (!id.empty() && id != id_)) {
      id_ = id;
      if (!ids_.insert(id_).second) {
        throw BadInput(
            fmt::format("line {}: stroke {} comes back after others; keep a stroke's rows "
                        "together, and give each its own name",
                        row.line, in_quotes(id)));
      }
      strokes_.emplace_back();
      start_ms_ = at_ms;
    }
    return strokes_.back();
  }

  SheetHeader header_;
  std::optional<std::size_t> id_column_;
  NeededColumn time_;
  NeededColumn x_;
  NeededColumn y_;
  NumberColumn numbers_;  ///< One for all, so that 1,250 beside 3.5 is not taken for 1.25.
  std::set<std::string> ids_;
  std::vector<Gesture> strokes_;
  std::string id_;  ///< Of the last stroke.
  double start_ms_ = 0;
};

Asset<std::vector<Gesture>> strokes_asset(const std::string& path, std::vector<Gesture> strokes) {
  std::uint64_t hash = 0;
  std::size_t bytes = 0;
  for (const auto& [times_s, points_px] : strokes) {
    hash = fold(hash, hash_bytes(std::as_bytes(std::span(times_s))));
    hash = fold(hash, hash_bytes(std::as_bytes(std::span(points_px))));
    bytes += times_s.size() * (sizeof(double) + sizeof(Vec2));
  }
  AssetInfo info{path, scramble(hash), fmt::format("{} strokes", strokes.size())};
  constexpr double kBriefS = 0.005;
  const auto is_brief = [](const Gesture& stroke) { return stroke.duration_s() < kBriefS; };
  if (2 * std::ranges::count_if(strokes, is_brief) > std::ssize(strokes)) {
    info.warnings.push_back(fmt::format(
        "most strokes in {} last under 5 ms, so frames will miss them; t_ms is in milliseconds",
        in_quotes(path)));
  }
  return {std::make_shared<std::vector<Gesture>>(std::move(strokes)), std::move(info), bytes};
}

}  // namespace

std::vector<Gesture> parse_strokes(std::string_view text) {
  constexpr std::array<std::string_view, 4> kAnyKeys = {"tms", "timems", "x", "xpx"};
  const std::optional<SheetHeader> header = find_header(text, kAnyKeys);
  if (!header) {
    throw BadInput("it has no header with the columns stroke, t_ms, x and y");
  }
  StrokeParser parser(*header);
  for_each_row(text, header->separator, [&](const SheetRow& row) {
    parser.add(row);
    return true;
  });
  return std::move(parser).finish();
}

std::shared_ptr<const std::vector<Gesture>> load_strokes(Assets& assets, const std::string& path) {
  return assets.get<std::vector<Gesture>>("strokes\n" + path, [&] {
    const std::string text = read_text_file(path, kLargestStrokeFileMb);
    try {
      return strokes_asset(path, parse_strokes(text));
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", in_quotes(path), error.what()));
    }
  });
}

}  // namespace feelbench
