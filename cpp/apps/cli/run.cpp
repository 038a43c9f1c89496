#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "commands.hpp"
#include "core/text.hpp"
#include "feelbench/error.hpp"
#include "files/experiment.hpp"
#include "files/table.hpp"
#include "terminal.hpp"

namespace feelbench::cli {
namespace {

std::pair<std::string, std::string> split_at_equals(std::string_view flag, std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || equals + 1 == text.size()) {
    throw BadInput(fmt::format("{} takes NAME=VALUE, not {}", flag, in_quotes(text)));
  }
  return {std::string(trimmed(text.substr(0, equals))), std::string(text.substr(equals + 1))};
}

Experiment experiment_of(const Registry& registry, const RunFlags& flags) {
  Experiment experiment = Experiment::open(registry, flags.scenario);
  std::vector<Setting> settings;
  for (const std::string& text : flags.settings) {
    auto [name, value] = split_at_equals("--set", text);
    settings.push_back({std::move(name), std::move(value)});
  }
  std::vector<Axis> axes;
  for (const std::string& text : flags.axes) {
    auto [name, values] = split_at_equals("--sweep", text);
    axes.push_back(parse_axis(std::move(name), values));
  }
  experiment.override_with(std::move(settings), std::move(axes));
  if (flags.seeds) {
    experiment.sweep.seeds = parse_whole("--seeds", *flags.seeds);
  }
  if (flags.first_seed) {
    experiment.sweep.first_seed = parse_whole("--first-seed", *flags.first_seed);
  }
  return experiment;
}

TableReport write_with_progress(const Plan& plan, std::vector<Expectation> expectations,
                                const RunFlags& flags) {
  ProgressBar bar(plan.episodes());
  TableRequest request{.out = flags.out,
                       .print = print,
                       .trace = flags.trace,
                       .resume = flags.resume,
                       .summary = flags.summary,
                       .timing = flags.timing,
                       .threads = flags.threads,
                       .inputs = {flags.scenario}};
  // Rows that go to the same terminal would run into the bar.
  if (flags.out || ::isatty(STDOUT_FILENO) == 0) {
    request.watch = [&](std::int64_t rows) { bar.show(rows); };
  }
  return write_table(plan, std::move(expectations), request);
}

}  // namespace

bool run(const Registry& registry, const RunFlags& flags) {
  Experiment experiment = experiment_of(registry, flags);
  const Plan plan(registry, std::move(experiment.sweep));
  for (const AssetInfo& asset : plan.assets().loaded()) {
    tell_about_input(asset.choice, asset.warnings);
  }
  tell_about_input("", plan.warnings());
  const TableReport report = write_with_progress(plan, std::move(experiment.expectations), flags);
  for (const Verdict& verdict : report.verdicts) {
    tell(fmt::format("{}: {}", verdict.passed ? "passed" : "FAILED", verdict.text));
  }
  return std::ranges::all_of(report.verdicts, &Verdict::passed);
}

}  // namespace feelbench::cli
