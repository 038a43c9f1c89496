#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "feelbench/registry.hpp"

namespace feelbench::suite {

/// What one run of some work gave.
struct Yield {
  std::map<std::string, double>
      amounts;                          ///< Each is shown per second, under the name of that rate.
  std::map<std::string, double> means;  ///< Of its metrics, for the gate to say which moved.
  std::uint64_t hash = 0;
};

/// Every run of it does the same, so that its instructions can be counted.
class Work {
 public:
  virtual ~Work() = default;

  virtual void run() = 0;
  /// Of the last run. This is not timed.
  [[nodiscard]] virtual Yield yield() const = 0;
};

/// How the regression gate watches a benchmark.
enum class Gate : std::uint8_t {
  exempt,
  timed,    ///< For work on several threads, whose waiting takes any number of instructions.
  counted,  ///< And timed.
};

struct Workload {
  std::string name;
  std::function<std::unique_ptr<Work>()> prepare;  ///< Called only if it is to run.
  Gate gate = Gate::counted;
};

/// The `prepare` of a kind of work, which keeps copies of its arguments.
template <class Kind, class... Arguments>
auto preparing(const Arguments&... arguments) {
  return [=]() -> std::unique_ptr<Work> { return std::make_unique<Kind>(arguments...); };
}

/// 1, 2, 4 and so on, up to the number of cores. The last is at least 2.
std::vector<int> thread_counts();

/// The name and gate of some work on a number of threads.
Workload on_threads(int threads, Workload workload);

// Each of these adds a family of benchmarks.
void add_scenarios(const Registry& registry, std::vector<Workload>& workloads);
void add_files(const Registry& registry, std::span<const std::string> paths,
               std::vector<Workload>& workloads);
void add_worlds(std::vector<Workload>& workloads);
void add_batches(const Registry& registry, std::vector<Workload>& workloads);
void add_normals(const Registry& registry, std::vector<Workload>& workloads);
void add_slices(std::vector<Workload>& workloads);

}  // namespace feelbench::suite
