#include <gtest/gtest.h>

#include <cstdlib>

#ifdef FEELBENCH_SANITIZE_THREADS
/// oneTBB's counters for its own tasks, in functions that never call ours.
extern "C" [[gnu::visibility("default")]] const char* __tsan_default_suppressions() {
  return "race:tree_node\nrace:is_proxy\n";
}
#endif

int main(int count, char** arguments) {
  // RapidCheck reads its seed only from here. Set RC_PARAMS to explore with another.
  ::setenv("RC_PARAMS", "seed=1 max_success=200", 0);  // NOLINT(concurrency-mt-unsafe)
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}
