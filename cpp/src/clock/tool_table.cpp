#include <fmt/core.h>

#include <array>
#include <cmath>
#include <map>

#include "clock/capture_formats.hpp"
#include "core/sheet.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"

namespace feelbench {
namespace {

/// PresentMon 2.0 and MangoHud say "frametime"; the other tools and versions use the first.
constexpr std::array<std::string_view, 3> kFrameTimeKeys = {"msbetweenpresents", "frametime",
                                                            "frametimems"};

[[noreturn]] void refuse(const SheetRow& row, std::string_view cell, std::string_view meant) {
  throw BadInput(fmt::format("line {}: {} is not {}", row.line, in_quotes(cell), meant));
}

/// What MangoHud's other columns say about its frame times.
class MangoHudColumns {
 public:
  explicit MangoHudColumns(const SheetHeader& header)
      : fps_column_(header.column("fps")), elapsed_column_(header.column("elapsed")) {}

  void add(const SheetRow& row, double frame_time) {
    // Microseconds before version 0.6.9 and milliseconds since, with nothing to say so but this.
    const double units_per_s = fps_.read(row.cell(fps_column_), row.line).value_or(0) * frame_time;
    if (units_per_s > 0) {
      microsecond_votes_ += units_per_s > std::sqrt(1e3 * 1e6) ? 1 : -1;
    }
    if (const auto elapsed_ns = elapsed_.read(row.cell(elapsed_column_), row.line)) {
      logged_ += first_ns_ ? frame_time : 0;
      first_ns_ = first_ns_.value_or(*elapsed_ns);
      span_ms_ = (*elapsed_ns - *first_ns_) / 1e6;
    }
  }

  [[nodiscard]] double units_per_ms() const { return microsecond_votes_ > 0 ? 1000 : 1; }

  /// With a log interval, MangoHud samples the latest frame instead of writing every one.
  [[nodiscard]] std::optional<std::string> sampling_warning() const {
    constexpr double kTolerance = 0.2;
    const double logged_ms = logged_ / units_per_ms();
    if (!fps_column_ || std::abs(logged_ms - span_ms_) <= kTolerance * span_ms_) {
      return std::nullopt;
    }
    return fmt::format(
        "its rows are samples, not every frame ({:.3g} s of frames over {:.3g} s), so hitches may "
        "be missing; record with log_interval=0",
        logged_ms / 1000, span_ms_ / 1000);
  }

 private:
  std::optional<std::size_t> fps_column_;
  std::optional<std::size_t> elapsed_column_;
  NumberColumn fps_;
  NumberColumn elapsed_;
  std::int64_t microsecond_votes_ = 0;
  std::optional<double> first_ns_;
  double span_ms_ = 0;
  double logged_ = 0;
};

class TableParser {
 public:
  explicit TableParser(const SheetHeader& header)
      : header_(header),
        time_column_(header.column(kFrameTimeKeys)),
        app_column_(header.column("application")),
        process_column_(header.column("processid")),
        chain_column_(header.column("swapchainaddress")),
        mangohud_(header) {}

  void add(const SheetRow& row) {
    const std::string_view cell = row.cell(time_column_);
    const bool repeats_header = cell == header_.row.cell(time_column_);
    if (repeats_header || row.cells.front().starts_with("//") || lowercase(cell) == "na") {
      return;
    }
    if (row.width() > header_.row.width()) {
      throw BadInput(fmt::format("line {} has {} cells, but the header has {}", row.line,
                                 row.width(), header_.row.width()));
    }
    const std::optional<double> frame_time = times_.read(cell, row.line);
    if (!frame_time || !add_frame(stream_of(row), *frame_time)) {
      refuse(row, cell, "a frame time");
    }
    mangohud_.add(row, *frame_time);
  }

  CaptureLog finish() && {
    for (FrameStream& stream : log_.streams) {
      for (double& frame : stream.frames_ms) {
        frame /= mangohud_.units_per_ms();
      }
    }
    if (const auto warning = mangohud_.sampling_warning()) {
      log_.warnings.push_back(*warning);
    }
    return std::move(log_);
  }

 private:
  FrameStream& stream_of(const SheetRow& row) {
    const std::string_view app = row.cell(app_column_);
    const std::string_view process = row.cell(process_column_);
    const auto [found, is_new] = stream_indices_.try_emplace(
        lowercase(fmt::format("{}\n{}\n{}", app, process, row.cell(chain_column_))),
        log_.streams.size());
    if (is_new) {
      log_.streams.push_back({std::string(app), std::string(process)});
    }
    return log_.streams[found->second];
  }

  SheetHeader header_;
  std::optional<std::size_t> time_column_;
  std::optional<std::size_t> app_column_;
  std::optional<std::size_t> process_column_;
  std::optional<std::size_t> chain_column_;
  NumberColumn times_;
  MangoHudColumns mangohud_;
  std::map<std::string, std::size_t> stream_indices_;
  CaptureLog log_;
};

}  // namespace

std::optional<CaptureLog> parse_tool_table(std::string_view text) {
  const std::optional<SheetHeader> header = find_header(text, kFrameTimeKeys);
  if (!header || header->row.width() == 1) {
    return std::nullopt;
  }
  // Each row is held back until the next arrives, since a recorder that was killed leaves its last
  // one cut short, perhaps in the middle of the frame time.
  TableParser parser(*header);
  std::optional<SheetRow> held;
  std::size_t usual_cells = 0;
  for_each_row(text, header->separator, [&](const SheetRow& row) {
    if (held) {
      parser.add(*held);
      usual_cells = held->cells.size();
    }
    if (row.line > header->row.line) {
      held = row;
    }
    return true;
  });
  const bool cut_short = held && held->cells.size() < usual_cells &&
                         held->cells.size() <= header->column(kFrameTimeKeys).value_or(0) + 1;
  if (held && !cut_short) {
    parser.add(*held);
  }
  CaptureLog log = std::move(parser).finish();
  if (cut_short) {
    log.warnings.push_back(fmt::format("line {} is cut short, and was left out", held->line));
  }
  return log;
}

}  // namespace feelbench
