#include "files/table.hpp"

#include <chrono>
#include <filesystem>
#include <set>

#include "core/names.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "files/csv_sink.hpp"
#include "files/layout.hpp"
#include "files/metadata.hpp"
#include "files/output_file.hpp"
#include "files/resume.hpp"
#include "scenario/code.hpp"

namespace feelbench {
namespace {

/// Gives each cell to several sinks.
class EverySink final : public CellSink {
 public:
  void add(CellSink& sink) { sinks_.push_back(&sink); }

  void text(std::string_view cell) override { give(&CellSink::text, cell); }
  void number(double cell) override { give(&CellSink::number, cell); }
  void integer(std::int64_t cell) override { give(&CellSink::integer, cell); }
  void flag(bool cell) override { give(&CellSink::flag, cell); }
  void hash(std::uint64_t cell) override { give(&CellSink::hash, cell); }
  void end_row() override { give(&CellSink::end_row); }

 private:
  template <class... Cell>
  void give(void (CellSink::*method)(Cell...), Cell... cell) {
    for (const auto& sink : sinks_) {
      (sink->*method)(cell...);
    }
  }

  std::vector<CellSink*> sinks_;
};

/// A run's files, and the text that is waiting to go to them.
class TableWriter {
 public:
  TableWriter(const Plan& plan, const TableOptions& options)
      : plan_(plan),
        options_(options),
        layout_(layout_of(plan, options.kind, options.timing)),
        trace_layout_(trace_layout(plan)),
        metadata_(
            metadata_json(plan, layout_->columns(), options.kind, options.trace.has_value())) {
    std::vector<std::string> inputs = inputs_of(plan);
    inputs.insert(inputs.end(), options.inputs.begin(), options.inputs.end());
    const auto mode = options.resume ? OutputFile::Mode::resumed : OutputFile::Mode::streamed;
    if (options.out) {
      table_file_ = std::make_unique<OutputFile>(*options.out, inputs, mode);
      if (table_file_->is_regular()) {
        metadata_file_ = std::make_unique<OutputFile>(metadata_path(), inputs);
      }
      if (table_file_->has_journal()) {
        final_metadata_file_ = std::make_unique<OutputFile>(*options.out + ".json", inputs);
      }
    }
    if (options.out || options.print) {
      table_sinks_.add(table_csv_);
    }
    if (options.sink != nullptr) {
      table_sinks_.add(*options.sink);
    }
    if (options.trace) {
      trace_file_ = std::make_unique<OutputFile>(*options.trace, inputs, mode);
    }
  }

  [[nodiscard]] const std::string& metadata() const { return metadata_; }

  Kept inspect(Judge& judge) const {
    if (!table_file_->is_regular() || (trace_file_ && !trace_file_->is_regular())) {
      throw BadInput("only regular files can be resumed");
    }
    Kept kept = inspect_table({plan_, *layout_, options_.kind == TableKind::summary,
                               table_file_->working_path(), metadata_, options_.threads},
                              judge);
    if (trace_file_) {
      kept.trace_bytes = inspect_trace(trace_file_->working_path(), *trace_layout_, kept.episodes);
    }
    return kept;
  }

  /// The table is emptied before its metadata changes, so that a kill at any moment leaves no rows
  /// under another sweep's metadata.
  void start(const Kept& kept) {
    if (table_file_) {
      table_file_->start_at(kept.table_bytes);
    }
    if (metadata_file_) {
      metadata_file_->finish_with(metadata_);
    }
    if (trace_file_) {
      trace_file_->start_at(kept.trace_bytes);
      trace_text_ = kept.trace_bytes == 0 ? trace_layout_->header() : "";
    }
    table_text_ = kept.table_bytes == 0 ? layout_->header() : "";
    flush();
  }

  void write(const Row& row, std::span<const double> measures) {
    constexpr std::size_t kFlushBytes = 1U << 16U;
    constexpr std::chrono::milliseconds kFlushEvery(200);
    layout_->write(row, measures, table_sinks_);
    if (trace_file_) {
      CsvSink csv(trace_text_);
      trace_layout_->write(row, measures, csv);
    }
    // A user's code may crash or hang in the very next episode.
    if (plan_.type().code || table_text_.size() + trace_text_.size() >= kFlushBytes ||
        std::chrono::steady_clock::now() - flushed_at_ >= kFlushEvery) {
      flush();
    }
  }

  /// The trace goes first, so that it always covers the table's rows.
  void flush() {
    if (trace_file_) {
      trace_file_->write(trace_text_);
    }
    if (table_file_) {
      table_file_->write(table_text_);
    } else if (options_.print) {
      options_.print(table_text_);
    }
    trace_text_.clear();
    table_text_.clear();
    flushed_at_ = std::chrono::steady_clock::now();
  }

  /// The journal goes last, so that whatever a kill leaves can be resumed.
  void finish() {
    flush();
    if (trace_file_) {
      trace_file_->finish();
    }
    if (final_metadata_file_) {
      final_metadata_file_->finish_with(metadata_);
    }
    if (table_file_) {
      table_file_->finish();
    }
    if (std::error_code left_behind; final_metadata_file_) {
      std::filesystem::remove(metadata_path(), left_behind);
    }
  }

 private:
  [[nodiscard]] std::string metadata_path() const { return table_file_->working_path() + ".json"; }

  const Plan& plan_;
  const TableOptions& options_;
  std::unique_ptr<Layout> layout_;
  std::unique_ptr<Layout> trace_layout_;
  std::string metadata_;
  std::unique_ptr<OutputFile> table_file_;
  std::unique_ptr<OutputFile> metadata_file_;
  std::unique_ptr<OutputFile> final_metadata_file_;  ///< If that one is a journal's.
  std::unique_ptr<OutputFile> trace_file_;
  std::string table_text_;
  CsvSink table_csv_{table_text_};
  EverySink table_sinks_;
  std::string trace_text_;
  std::chrono::steady_clock::time_point flushed_at_;
};

}  // namespace

void TableOptions::check() const {
  SweepOptions{.threads = threads}.check();
  if (resume && !out) {
    throw BadInput("resuming needs an output file");
  }
  if (resume && kind == TableKind::traces) {
    throw BadInput("a table of traces cannot be resumed, since it does not show which are whole");
  }
  if (resume && timing) {
    throw BadInput("a timed run cannot be resumed, since its bytes would differ");
  }
  if (lowercase(out.value_or("")).ends_with(".parquet")) {
    throw BadInput("the command line writes CSV; for Parquet, use fb.sweep(..., out=) in Python");
  }
}

std::vector<std::string> inputs_of(const Plan& plan) {
  std::set<std::string> paths;
  for (const AssetInfo& asset : plan.assets().loaded()) {
    paths.insert(asset.name);
    paths.insert(asset.other_files.begin(), asset.other_files.end());
  }
  if (const auto& code = plan.type().code) {
    paths.insert(code->files.paths.begin(), code->files.paths.end());
  }
  // A recording names its capture, and does not load it.
  const std::vector<Parameter>& parameters = plan.type().parameters;
  for (const auto& [name, value] : plan.sweep().settings) {
    if (parameters[find_parameter(name, parameters)].type == ValueType::path) {
      paths.insert(to_text(value));
    }
  }
  return {paths.begin(), paths.end()};
}

TableReport write_table(const Plan& plan, std::vector<Expectation> expectations,
                        const TableOptions& options) {
  options.check();
  Judge judge(plan.type(), std::move(expectations));
  TableWriter writer(plan, options);
  const Kept kept = options.resume ? writer.inspect(judge) : Kept{};
  writer.start(kept);

  // A summary does not hold the episodes that expectations are about, so those run again.
  const bool reruns = options.kind == TableKind::summary && judge.expects_anything();
  const SweepOptions sweep_options{.threads = options.threads,
                                   .first_row = reruns ? 0 : kept.episodes,
                                   .trace = options.trace || options.kind == TableKind::traces,
                                   .watch = options.watch};
  std::vector<double> measures;
  try {
    options.run(plan, sweep_options, [&](const Row& row) {
      read_measures(row.result, measures);
      judge.add(measures, row.result.failure);
      if (row.index >= kept.episodes) {
        writer.write(row, measures);
      }
    });
  } catch (const WriteError&) {
    throw;  // Part of the text may have gone out, so it must not be sent again.
  } catch (...) {
    writer.flush();
    throw;
  }
  writer.finish();
  return {writer.metadata(), judge.verdicts(), kept.episodes, judge.diverged()};
}

}  // namespace feelbench
