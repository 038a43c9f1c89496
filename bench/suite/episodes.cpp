#include <fmt/core.h>

#include <algorithm>

#include "core/hash.hpp"
#include "feelbench/random.hpp"
#include "files/scenario_folder.hpp"
#include "files/sweep_request.hpp"
#include "files/table.hpp"
#include "physics/engines.hpp"
#include "workload.hpp"

namespace feelbench::suite {
namespace {

/// A few episodes of a sweep, on this thread. They are drawn at random, since even spacing would
/// keep meeting the same value of an axis.
class Episodes final : public Work {
 public:
  Episodes(const Registry* registry, Sweep sweep) : plan_(*registry, std::move(sweep)) {
    constexpr std::int64_t kMost = 8;
    const std::int64_t seeds = plan_.sweep().seeds;
    const std::int64_t count = std::min(kMost, plan_.episodes());
    Random random(0, "rows");
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t first = i * plan_.episodes() / count;
      const std::int64_t width = (i + 1) * plan_.episodes() / count - first;
      const std::int64_t row = first + static_cast<std::int64_t>(random.below(width));
      rows_.push_back({.seed = plan_.sweep().first_seed + row % seeds,
                       .point = std::make_shared<Point>(plan_.point(row / seeds))});
    }
  }

  void run() override {
    for (Row& row : rows_) {
      Episode episode(*row.point, row.seed);
      episode.finish();
      row.result = episode.result();
    }
  }

  [[nodiscard]] Yield yield() const override {
    const std::vector<Metric> measures = measures_of(plan_.type());
    std::vector<Tally> tallies(measures.begin(), measures.end());
    Yield yield;
    std::vector<double> values;
    for (const Row& row : rows_) {
      read_measures(row.result, values);
      for (std::size_t i = 0; i < values.size(); ++i) {
        tallies[i].add(values[i]);
      }
      yield.hash = fold(yield.hash, row.result.state_hash);
    }
    for (std::size_t i = 0; i < measures.size(); ++i) {
      const Metric& measure = measures[i];
      for (std::size_t choice = 0; choice < measure.choices.size(); ++choice) {
        yield.means[fmt::format("{} share of {}", measure.name, measure.choices[choice])] =
            tallies[i].share(choice);
      }
      if (measure.choices.empty() && tallies[i].count() > 0) {
        yield.means[measure.name + " mean"] = tallies[i].mean();
      }
    }
    const auto episodes = static_cast<double>(rows_.size());
    yield.amounts = {{"episodes", episodes},
                     {"steps", episodes * yield.means["steps mean"]},
                     {"simulated_s", episodes * yield.means["elapsed_s mean"]}};
    return yield;
  }

 private:
  Plan plan_;
  std::vector<Row> rows_;
};

/// All that `feelbench run` does for a sweep of short episodes, but for the disk.
class WrittenSweep final : public Work {
 public:
  WrittenSweep(const Registry* registry, const std::string& engine, int threads)
      : plan_(*registry, {.scenario = "jump",
                          .settings = {{"engine", engine}, {"jitter", 0.2}},
                          .seeds = kEpisodesPerThread * threads}),
        threads_(threads) {}

  void run() override {
    table_.clear();
    write_table(plan_, {},
                {.print = [&](std::string_view rows) { table_ += rows; }, .threads = threads_});
  }

  [[nodiscard]] Yield yield() const override {
    return {.amounts = {{"episodes", static_cast<double>(plan_.episodes())}},
            .hash = hash_bytes(std::as_bytes(std::span(table_)))};
  }

 private:
  static constexpr std::int64_t kEpisodesPerThread = 200;

  Plan plan_;
  int threads_;
  std::string table_;
};

}  // namespace

void add_scenarios(const Registry& registry, std::vector<Workload>& workloads) {
  constexpr std::int64_t kSeeds = 4;
  for (const auto& type : registry.types()) {
    if (type->family == "task") {
      continue;  // A task's work is its game's.
    }
    for (const std::string& engine : engine_names()) {
      // One match is more work than four episodes of any other.
      const Sweep sweep{
          type->name, {{"engine", engine}}, {}, type->name == "sword_match" ? 1 : kSeeds};
      workloads.push_back({fmt::format("scenario/{}/{}", type->name, engine),
                           preparing<Episodes>(&registry, sweep)});
    }
  }
  for (const std::string& engine : engine_names()) {
    for (const int threads : thread_counts()) {
      workloads.push_back(on_threads(
          threads, {"sweep/" + engine, preparing<WrittenSweep>(&registry, engine, threads)}));
    }
  }
}

void add_files(const Registry& registry, std::span<const std::string> paths,
               std::vector<Workload>& workloads) {
  for (const Subject& subject : find_subjects(registry, paths)) {
    workloads.push_back({"file/" + subject.source, [&registry, source = subject.source] {
                           return std::make_unique<Episodes>(
                               &registry, SweepRequest::open(registry, source).sweep);
                         }});
  }
}

}  // namespace feelbench::suite
