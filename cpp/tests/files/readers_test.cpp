#include "fuzz/readers.hpp"

#include <filesystem>

#include "core/input_file.hpp"
#include "support/checks.hpp"

namespace feelbench {
namespace {

// A seed that was refused would start the fuzzer at the door.
TEST(FileReaders, AcceptEachSeedOfTheFuzzersAndRefuseEachFinding) {
  int files = 0;
  for (const auto& folder : std::filesystem::directory_iterator(FEELBENCH_FUZZ_INPUTS)) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::filesystem::path& file = entry.path();
      const std::string message = try_reader(folder.path().filename().string(), read_file(file, 1));
      const bool is_bad = file.filename().string().starts_with("bad_");
      EXPECT_EQ(!message.empty(), is_bad) << file << ": " << message;
      ++files;
    }
  }
  EXPECT_GT(files, 0);
}

TEST(FileReaders, RefuseJsonThatNestsDeepEnoughToOverflowTheStack) {
  const std::string deep = std::string(300'000, '[') + std::string(300'000, ']');
  const std::string text = R"({"Runs": )" + deep + R"(, "b": 1, "checksum": "h"})";
  EXPECT_THAT(try_reader("recording", text), testing::HasSubstr("not a feelbench recording"));
  EXPECT_THAT(try_reader("capture", text), testing::HasSubstr("JSON without"));
}

}  // namespace
}  // namespace feelbench
