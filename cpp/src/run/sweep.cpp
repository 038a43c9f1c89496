#include "feelbench/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <utility>

#include "core/threads.hpp"
#include "core/watch.hpp"
#include "feelbench/error.hpp"
#include "run/interpreted_sweep.hpp"

namespace feelbench {
namespace {

/// Plays rows on several threads, and hands each on as soon as those before it are done. A stop
/// therefore loses only the episodes that were running, and any that had overtaken those. If an
/// episode throws, all of those before it are still played.
class Pipeline {
 public:
  Pipeline(const Plan& plan, const SweepOptions& options,
           const std::function<void(const Row&)>& take)
      : plan_(plan),
        options_(options),
        take_(take),
        next_(options.first_row),
        done_(options.first_row),
        end_(options.end_row.value_or(plan.episodes())),
        threads_(static_cast<int>(
            std::min<std::int64_t>(end_ - next_, options.threads.value_or(core_count())))),
        waiting_(std::min(end_ - next_, threads_ * (options.trace ? kTracedLead : kLead))) {}

  /// The calling thread stays out of the work: it is the only one on which Python sees Ctrl-C.
  void run() {
    working_ = threads_;
    const std::optional<int> limit = options_.threads ? options_.threads : ThreadLimit::current();
    std::vector<std::jthread> threads =
        start_threads(threads_, [&](int /*index*/, const std::stop_token& /*unused*/) {
          const ThreadLimit baking(limit);
          stopping_on_error([&] { work(); });
          const std::scoped_lock lock(mutex_);
          --working_;
          ended_.notify_one();
        });
    stopping_on_error([&] { watch(); });
    threads.clear();
    if (failure_ || row_failure_) {
      std::rethrow_exception(failure_ ? failure_ : row_failure_);
    }
  }

 private:
  /// The rows, for each thread, that may wait for an earlier one. That bounds the memory.
  static constexpr std::int64_t kLead = 256;
  static constexpr std::int64_t kTracedLead = 4;

  /// Keeps the first error for when the threads have ended.
  template <class Work>
  void stopping_on_error(const Work& work) {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (stop_.request_stop()) {
        failure_ = std::current_exception();
      }
      room_.notify_all();
    }
  }

  void watch() {
    constexpr std::chrono::milliseconds kBetweenWatches(100);
    std::unique_lock lock(mutex_);
    while (!ended_.wait_for(lock, kBetweenWatches, [&] { return working_ == 0; })) {
      const std::int64_t done = done_;
      lock.unlock();
      if (options_.watch) {
        options_.watch(done);
      }
      Watch::poll();
      lock.lock();
    }
  }

  void work() {
    const std::int64_t seeds = plan_.sweep().seeds;
    Row row;
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return is_over() || next_ - done_ < std::ssize(waiting_); });
      if (is_over()) {
        return;
      }
      const std::int64_t last_point = std::exchange(row.index, next_++) / seeds;
      lock.unlock();
      try {
        if (!row.point || row.index / seeds != last_point) {
          row.point = point_of(row);
        }
        play(row);
      } catch (const std::exception&) {
        end_at_failure(row.index);
        return;
      }
      lock.lock();
      slot_of(row.index) = {row.index, row.seed, row.point, std::move(row.result), row.wall_s};
      hand_on(lock);
    }
  }

  void end_at_failure(std::int64_t index) {
    const std::scoped_lock lock(mutex_);
    if (index < end_) {
      end_ = index;
      row_failure_ = std::current_exception();
    }
    end_if_done();
  }

  /// Stops the episodes that lie beyond a failure, and wakes the threads that wait for room.
  void end_if_done() {
    if (row_failure_ && done_ == end_) {
      stop_.request_stop();
    }
    room_.notify_all();
  }

  [[nodiscard]] bool is_over() const { return next_ >= end_ || stop_.stop_requested(); }

  /// The first use of a point bakes its maps, which can take long.
  [[nodiscard]] std::shared_ptr<const Point> point_of(const Row& row) const {
    const Watch baking([&] { throw_if_stopped(); });
    throw_if_stopped();
    return std::make_shared<Point>(plan_.point(row.index / plan_.sweep().seeds));
  }

  void play(Row& row) const {
    row.seed = plan_.sweep().first_seed + row.index % plan_.sweep().seeds;
    const auto start = std::chrono::steady_clock::now();
    if (game_of(plan_.type()) != nullptr) {
      const Watch waiting([&] { throw_if_stopped(); });
      row.result = play_episode(*row.point, row.seed, options_.trace);
    } else {
      Episode episode(*row.point, row.seed, options_.trace);
      episode.finish(stop_.get_token());
      throw_if_stopped();  // It may have been cut short.
      row.result = episode.result();
    }
    row.wall_s = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  void throw_if_stopped() const {
    if (stop_.stop_requested()) {
      throw Stopped();
    }
  }

  /// A row leaves its slot before it is taken, and is counted after. So one thread at a time finds
  /// a row to hand on, and none does once `take` has thrown.
  void hand_on(std::unique_lock<std::mutex>& lock) {
    while (slot_of(done_).point) {
      const Row row = std::exchange(slot_of(done_), {});
      lock.unlock();
      take_(row);
      lock.lock();
      ++done_;
      end_if_done();
    }
  }

  Row& slot_of(std::int64_t index) { return waiting_[index % std::ssize(waiting_)]; }

  const Plan& plan_;
  const SweepOptions& options_;
  const std::function<void(const Row&)>& take_;
  std::int64_t next_;
  std::int64_t done_;
  std::int64_t end_;
  int threads_;
  int working_ = 0;
  std::vector<Row> waiting_;  ///< A ring. A slot without a point is empty.
  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable ended_;
  std::stop_source stop_;
  std::exception_ptr failure_;
  std::exception_ptr row_failure_;  ///< That of the row at end_.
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
  const Interpreter* const interpreter = interpreter_of(plan.type());
  if (interpreter == nullptr) {
    Pipeline(plan, options, take).run();
  } else if (game_of(plan.type()) != nullptr) {
    interpreter->let_go([&] { Pipeline(plan, options, take).run(); });
  } else {
    run_interpreted(plan, *interpreter, options, take);
  }
}

}  // namespace feelbench
