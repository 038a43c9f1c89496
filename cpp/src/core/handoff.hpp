#pragma once

// ThreadSanitizer cannot see how oneTBB's library orders the work that it passes between threads,
// so these tell it. A key is any address. In every other build they do nothing.

#ifdef FEELBENCH_SANITIZE_THREADS
#include <sanitizer/tsan_interface.h>
#endif

namespace feelbench {

/// What this thread has done so far comes before a later take_over() of the same key.
inline void hand_over([[maybe_unused]] void* key) {
#ifdef FEELBENCH_SANITIZE_THREADS
  __tsan_release(key);
#endif
}

inline void take_over([[maybe_unused]] void* key) {
#ifdef FEELBENCH_SANITIZE_THREADS
  __tsan_acquire(key);
#endif
}

/// The key to hand over before tasks are given to oneTBB.
inline void* given_work() {
  static char key = 0;
  return &key;
}

/// Takes that key over before the work can read even its own captures.
template <class Work>
auto as_task(Work work) {
  return [work](auto&& argument) {
    take_over(given_work());
    return work(argument);
  };
}

/// Hands or takes over a key as its scope ends, whether or not by an exception.
template <void (*Handoff)(void*)>
class AtEnd {
 public:
  explicit AtEnd(void* key) : key_(key) {}
  AtEnd(const AtEnd&) = delete;
  AtEnd& operator=(const AtEnd&) = delete;
  ~AtEnd() { Handoff(key_); }

 private:
  void* key_;
};

}  // namespace feelbench
