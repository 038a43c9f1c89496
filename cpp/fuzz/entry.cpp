#include <cstddef>
#include <cstdint>

#include "fuzz/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  feelbench::try_reader(FEELBENCH_READER, {reinterpret_cast<const char*>(bytes), size});
  return 0;
}
