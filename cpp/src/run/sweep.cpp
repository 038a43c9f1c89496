#include "feelbench/sweep.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <memory>

#include "core/handoff.hpp"
#include "feelbench/error.hpp"

namespace feelbench {
namespace {

using RowBatch = std::vector<Row>;

/// Runs batches of rows in parallel, and hands them on in order. Few are in flight at once, so
/// memory does not grow with the sweep.
class Pipeline {
 public:
  Pipeline(const Plan& plan, const SweepOptions& options)
      : plan_(plan),
        trace_(options.trace),
        threads_(options.threads.value_or(tbb::info::default_concurrency())),
        next_(options.first_row),
        end_(options.end_row.value_or(plan.episodes())),
        done_(options.first_row) {}

  void run(const std::function<void(const Row&)>& take) {
    // TBB otherwise allows no more threads than there are cores.
    const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism,
                                      std::max(threads_, tbb::info::default_concurrency()));
    const auto deal = as_task([&](tbb::flow_control& flow) { return deal_batch(flow).release(); });
    const auto play = as_task([&](RowBatch* batch) {
      take_over(batch);
      stopping_on_error([&] { fill(*batch); });
      hand_over(batch);
      return batch;
    });
    const auto hand_on =
        as_task([&](RowBatch* batch) { hand_on_batch(std::unique_ptr<RowBatch>(batch), take); });
    const auto stages =
        tbb::make_filter<void, RowBatch*>(tbb::filter_mode::serial_in_order, deal) &
        tbb::make_filter<RowBatch*, RowBatch*>(tbb::filter_mode::parallel, play) &
        tbb::make_filter<RowBatch*, void>(tbb::filter_mode::serial_in_order, hand_on);
    hand_over(given_work());
    tbb::task_arena(threads_).execute(
        [&] { tbb::parallel_pipeline(kBatchesPerThread * threads_, stages); });
    take_over(&next_);
    take_over(&done_);
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

  void stop() { stop_.request_stop(); }
  [[nodiscard]] std::int64_t done() const { return done_; }

 private:
  static constexpr std::int64_t kBatchesPerThread = 4;
  static constexpr std::int64_t kLargestBatch = 64;

  /// Keeps the first error for when the pipeline has drained. Thrown through TBB, it would wait for
  /// the running episodes, which can be long, and leak the batches in flight.
  template <class Work>
  void stopping_on_error(const Work& work) {
    try {
      work();
    } catch (...) {
      if (stop_.request_stop()) {
        failure_ = std::current_exception();
      }
    }
  }

  /// Batches shrink towards the end, so that the threads finish together.
  std::unique_ptr<RowBatch> deal_batch(tbb::flow_control& flow) {
    take_over(&next_);
    const AtEnd<hand_over> turn(&next_);
    const std::int64_t left = stop_.stop_requested() ? 0 : end_ - next_;
    if (left == 0) {
      flow.stop();
      return nullptr;
    }
    const std::int64_t size = std::clamp<std::int64_t>(left / (kBatchesPerThread * threads_), 1,
                                                       trace_ ? 1 : kLargestBatch);
    auto batch = std::make_unique<RowBatch>(size);
    for (Row& row : *batch) {
      row.index = next_++;
    }
    hand_over(batch.get());
    return batch;
  }

  void hand_on_batch(std::unique_ptr<RowBatch> batch, const std::function<void(const Row&)>& take) {
    take_over(batch.get());
    take_over(&done_);
    // Once stopped, a batch may hold episodes that were cut short.
    for (auto row = batch->begin(); row != batch->end() && !stop_.stop_requested(); ++row) {
      stopping_on_error([&] {
        take(*row);
        done_.store(row->index + 1, std::memory_order_relaxed);
      });
    }
    batch.reset();
    hand_over(&done_);
  }

  void fill(RowBatch& batch) const {
    const Sweep& sweep = plan_.sweep();
    const std::stop_token stop = stop_.get_token();
    std::shared_ptr<const Point> point;
    for (Row& row : batch) {
      if (stop.stop_requested()) {
        return;
      }
      if (!point || row.index % sweep.seeds == 0) {
        point = std::make_shared<Point>(plan_.point(row.index / sweep.seeds));
      }
      row.point = point;
      row.seed = sweep.first_seed + row.index % sweep.seeds;
      const auto start = std::chrono::steady_clock::now();
      Episode episode(*point, row.seed, trace_);
      episode.finish(stop);
      row.result = episode.result();
      row.wall_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }
  }

  const Plan& plan_;
  bool trace_;
  int threads_;
  std::int64_t next_;
  std::int64_t end_;
  std::atomic<std::int64_t> done_;
  std::stop_source stop_;
  std::exception_ptr failure_;
};

}  // namespace

void SweepOptions::check() const {
  if (threads && (*threads < 1 || *threads > kMostThreads)) {
    throw BadInput(fmt::format("threads must be from 1 to {}, not {}", kMostThreads, *threads));
  }
}

void run_sweep(const Plan& plan, const SweepOptions& options,
               const std::function<void(const Row&)>& take) {
  options.check();
  const std::int64_t end_row = options.end_row.value_or(plan.episodes());
  if (options.first_row < 0 || options.first_row > end_row || end_row > plan.episodes()) {
    throw BadInput(fmt::format("the rows to run must lie from 0 to {}", plan.episodes()));
  }
  // The calling thread stays out of the work: it is the only one on which Python sees Ctrl-C.
  Pipeline pipeline(plan, options);
  std::future<void> work = std::async(std::launch::async, [&] { pipeline.run(take); });
  try {
    while (work.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
      if (options.watch) {
        options.watch(pipeline.done());
      }
    }
  } catch (...) {
    pipeline.stop();
    work.wait();
    throw;
  }
  work.get();
}

}  // namespace feelbench
