// Preloaded into Godot, for the driver in python/feelbench/_games/drivers/godot.
//
// On the main thread time stands still, and a sleep moves it on at once. So the driver sets a
// frame's length by sleeping, and the engine's own timing code does all the rest.

#include <dlfcn.h>
#include <sys/time.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <utility>

// Each takes the place of the function of the C library that its label names.
// NOLINTBEGIN(misc-use-internal-linkage)
#pragma GCC visibility push(default)
int read_clock(clockid_t clock, timespec* now) __asm__("clock_gettime");
int read_date(timeval* now, void* zone) __asm__("gettimeofday");
time_t read_date_s(time_t* now) __asm__("time");
int sleep_for(const timespec* length, timespec* left) __asm__("nanosleep");
FILE* open_file(const char* path, const char* mode) __asm__("fopen");
FILE* open_large_file(const char* path, const char* mode) __asm__("fopen64");
#pragma GCC visibility pop
// NOLINTEND(misc-use-internal-linkage)

namespace {

constexpr std::int64_t kSecondNs = 1'000'000'000;
constexpr time_t kFirstDateS = 1'700'000'000;
constexpr std::uint64_t kDates = 100'000'000;
constexpr std::uint64_t kStartUps = 1000;

/// The clock behind Godot's ticks. Timed waits use others, which must stay real.
constexpr clockid_t kTicksClock = CLOCK_MONOTONIC_RAW;

thread_local bool is_main_thread = false;
/// Until the driver starts, a sleep is a wait for another thread, and their number varies.
bool is_driven = false;
time_t start_ticks_s = 0;
time_t start_date_s = 0;
std::int64_t slept_ns = 0;
/// It passes after the first reading, which Godot counts its ticks from.
std::int64_t start_up_ns = 0;

template <typename Function>
Function* original(Function& /*replacement*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

const char* variable(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): only the main thread.
  return value != nullptr ? value : "";
}

[[gnu::constructor]] void stop_time() {
  timespec now{};
  read_clock(kTicksClock, &now);
  start_ticks_s = now.tv_sec;
  // Godot's randomize() reads the date, or multiplies by the ticks.
  const std::uint64_t seed = std::strtoull(variable("FEELBENCH_SEED"), nullptr, 10);
  start_date_s = kFirstDateS + static_cast<time_t>(seed % kDates);
  start_up_ns = static_cast<std::int64_t>(1 + seed % kStartUps) * 1000;
  is_main_thread = true;
}

/// Godot refuses a path that it can see is a pipe, so the driver asks for one that is not there.
FILE* open_with(decltype(open_file)* open, const char* path, const char* mode) {
  if (std::strcmp(path, "/feelbench/in") == 0) {
    is_driven = true;
    return open(variable("FEELBENCH_IN"), mode);
  }
  if (std::strcmp(path, "/feelbench/out") != 0) {
    return open(path, mode);
  }
  FILE* pipe = open(variable("FEELBENCH_OUT"), mode);
  if (pipe != nullptr) {
    std::setvbuf(pipe, nullptr, _IOLBF, BUFSIZ);  // A script in Godot 3.2 cannot flush.
  }
  return pipe;
}

}  // namespace

int read_clock(clockid_t clock, timespec* now) {
  if (!is_main_thread || clock != kTicksClock) {
    return original(read_clock, "clock_gettime")(clock, now);
  }
  *now = {.tv_sec = start_ticks_s + slept_ns / kSecondNs, .tv_nsec = slept_ns % kSecondNs};
  slept_ns += std::exchange(start_up_ns, 0);
  return 0;
}

int read_date(timeval* now, void* zone) {
  if (!is_main_thread) {
    return original(read_date, "gettimeofday")(now, zone);
  }
  *now = {.tv_sec = start_date_s + slept_ns / kSecondNs, .tv_usec = slept_ns % kSecondNs / 1000};
  return 0;
}

time_t read_date_s(time_t* now) {
  timeval date{};
  read_date(&date, nullptr);
  if (now != nullptr) {
    *now = date.tv_sec;
  }
  return date.tv_sec;
}

int sleep_for(const timespec* length, timespec* left) {
  if (!is_main_thread || !is_driven) {
    return original(sleep_for, "nanosleep")(length, left);
  }
  slept_ns += length->tv_sec * kSecondNs + length->tv_nsec;
  return 0;
}

FILE* open_file(const char* path, const char* mode) {
  return open_with(original(open_file, "fopen"), path, mode);
}

FILE* open_large_file(const char* path, const char* mode) {
  return open_with(original(open_large_file, "fopen64"), path, mode);
}
