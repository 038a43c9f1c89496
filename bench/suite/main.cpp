// feelbench_suite [--gate=timed|counted] [--benchmark_...] [FILE.toml|FOLDER]...
//
// --gate keeps only the benchmarks that the regression gate times, or counts. A counted one runs
// once after a warm-up, and that run is all that Callgrind sees with --instr-atstart=no. The gate
// also runs the suites of older commits, so these flags and their JSON must stay as they are.

#include <benchmark/benchmark.h>
#include <hwy/targets.h>
#include <valgrind/callgrind.h>

#include <cstdio>
#include <stdexcept>

#include "core/hash.hpp"
#include "workload.hpp"

namespace feelbench::suite {
namespace {

void measure(benchmark::State& state, Work& work, Gate wanted) {
  while (state.KeepRunning()) {
    CALLGRIND_START_INSTRUMENTATION;
    work.run();
    CALLGRIND_STOP_INSTRUMENTATION;
  }
  const Yield yield = work.yield();
  state.SetLabel(hash_text(yield.hash));
  if (wanted == Gate::counted) {
    state.counters.insert(yield.means.begin(), yield.means.end());
    return;
  }
  for (const auto& [rate, amount] : yield.amounts) {
    state.counters[rate] = {amount, benchmark::Counter::kIsIterationInvariantRate};
  }
}

/// Google Benchmark calls this again and again as it looks for a number of iterations.
void prepare_and_measure(benchmark::State& state, const Workload* workload, Gate wanted) try {
  static const Workload* prepared = nullptr;
  static std::unique_ptr<Work> work;
  if (prepared != workload) {
    prepared = nullptr;
    work.reset();
    work = workload->prepare();
    work->run();
    prepared = workload;
  }
  measure(state, *work, wanted);
} catch (const std::exception& error) {
  state.SkipWithError(error.what());
}

// NOLINTBEGIN(*.NewDeleteLeaks): Google Benchmark owns what is registered.
void run_suite(std::span<char*> arguments) {
  Gate wanted = Gate::exempt;
  std::vector<std::string> paths;
  for (const std::string argument : arguments) {
    if (argument == "--gate=timed" || argument == "--gate=counted") {
      wanted = argument.ends_with("timed") ? Gate::timed : Gate::counted;
    } else if (argument.starts_with('-')) {
      throw std::invalid_argument("unknown flag " + argument);
    } else {
      paths.push_back(argument);
    }
  }
  std::vector<Workload> workloads;
  add_scenarios(builtin_scenarios(), workloads);
  add_worlds(workloads);
  add_batches(builtin_scenarios(), workloads);
  add_normals(builtin_scenarios(), workloads);
  add_slices(workloads);
  add_files(builtin_scenarios(), paths, workloads);
  for (const Workload& workload : workloads) {
    if (workload.gate >= wanted) {
      auto* added = benchmark::RegisterBenchmark(workload.name.c_str(), prepare_and_measure,
                                                 &workload, wanted);
      added->UseRealTime()->Unit(benchmark::kMicrosecond);
      if (wanted == Gate::counted) {
        added->Iterations(1);
      }
    }
  }
  benchmark::AddCustomContext("instruction_set",
                              hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
  benchmark::RunSpecifiedBenchmarks();
}

}  // namespace
}  // namespace feelbench::suite

int main(int count, char** arguments) try {
  benchmark::Initialize(&count, arguments);
  feelbench::suite::run_suite(std::span(arguments, count).subspan(1));
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
// NOLINTEND(*.NewDeleteLeaks)
