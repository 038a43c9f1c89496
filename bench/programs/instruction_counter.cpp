#include <valgrind/callgrind.h>

// Python loads this, to tell Callgrind which part of a benchmark to count.

extern "C" [[gnu::visibility("default")]] void start_counting() { CALLGRIND_START_INSTRUMENTATION; }
extern "C" [[gnu::visibility("default")]] void stop_counting() { CALLGRIND_STOP_INSTRUMENTATION; }
