#include "terrain/workers.hpp"

#include <fmt/core.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "feelbench/error.hpp"

namespace feelbench {

Workers::Workers(std::optional<int> threads)
    : count_(std::min(threads.value_or(tbb::info::default_concurrency()),
                      tbb::info::default_concurrency())) {
  if (count_ < 1) {
    throw BadInput(fmt::format("threads must be 1 or more, not {}", count_));
  }
}

void Workers::run(std::int64_t first, std::int64_t end,
                  const std::function<void(std::int64_t)>& job) const {
  if (count_ == 1 || end - first == 1) {
    for (std::int64_t index = first; index < end; ++index) {
      job(index);
    }
  } else if (count_ == tbb::this_task_arena::max_concurrency()) {
    // Making an arena would take a good part of the time that a small map needs.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(first, end, job); });
  } else {
    tbb::task_arena(count_).execute([&] { tbb::parallel_for(first, end, job); });
  }
}

}  // namespace feelbench
