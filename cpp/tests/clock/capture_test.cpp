#include "clock/capture.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/checks.hpp"

namespace feelbench {
namespace {

using testing::HasSubstr;

constexpr std::string_view kDesktop =
    "Application,ProcessID,SwapChainAddress,Dropped,MsBetweenPresents\n"
    "dwm.exe,1,0xA,0,5\ndwm.exe,1,0xA,0,5\ndwm.exe,1,0xA,0,5\ndwm.exe,1,0xA,0,5\n"
    "Game.exe,2,0xB,0,16.5\nGame.exe,2,0xC,0,99\nGame.exe,2,0xB,1,17.25\nChat.exe,3,0xD,0,40\n";

std::vector<double> milliseconds(std::string_view text, std::string_view app = {}) {
  std::vector<double> frames = parse_capture(text, app).frames_s;
  for (double& frame : frames) {
    frame *= 1000;
  }
  return frames;
}

auto are(const std::vector<double>& frames_ms) {
  return testing::Pointwise(testing::DoubleNear(1e-9), frames_ms);
}

TEST(Capture, EveryFormatGivesTheSameFrames) {
  for (const char* text : {
           "Application,MsBetweenPresents,MsInPresentAPI\na.exe,16.5,1\na.exe,17.25,1\n",
           "Application,msInPresentAPI,msBetweenPresents\na.exe,1,16.5\na.exe,1,17.25\n",
           "Application,CPUStartTime,FrameTime\na.exe,0,16.5\na.exe,16.5,17.25\n",
           "Application,MsBetweenPresents\na.exe,NA\na.exe,0\na.exe,16.5\na.exe,17.25\n",
           "Application,GPU,MsBetweenPresents\na.exe,\"Card, 8 GB\",16.5\na.exe,x,17.25\n",
           "//GPU=Card\nApplication,MsBetweenPresents\na.exe,16.5\n//Run 2\na.exe,17.25\n",
           R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [16.5]}},
                        {"CaptureData": {"MsBetweenPresents": [17.25]}}]})",
           "os,cpu\nLinux,Chip\nfps,frametime,cpu_load\n60.6,16.5,9\n58,17.25,9\n",
           "os,cpu\nLinux,Chip\nfps,frametime,cpu_load\n60.6,16500,9\n58,17250,9\n",
           "16.5\n17.25",
       }) {
    EXPECT_THAT(milliseconds(text), are({16.5, 17.25})) << text;
  }
}

TEST(Capture, ReadsTheSameAfterASpreadsheet) {
  for (const char* text : {
           "Application;MsBetweenPresents\r\na.exe;16,5\r\na.exe;17,25\r\n",
           "My \"run;\n;\n\nAPPLICATION;MSBETWEENPRESENTS\n;\na.exe;16,5\n\na.exe;17,25\n;\n",
           "Application\tFrame Time (ms)\ra.exe\t16.5\ra.exe\t17.25\r",
           "Application,MsBetweenPresents,,\na.exe,\"16,5\",,\na.exe,\"17,25\",,\n",
           "Boss fight\r\n\r\nms\r\n16,5\r\n\r\n17,25\r\n",
           "Boss fight,,\n16.5,,\n,,\n17.25,,\n",
       }) {
    EXPECT_THAT(milliseconds(text), are({16.5, 17.25})) << text;
  }
}

TEST(Capture, TakesTheBusiestSwapChainThatIsNotTheCompositorWithItsDroppedFrames) {
  EXPECT_THAT(milliseconds(kDesktop), are({16.5, 17.25}));
  EXPECT_EQ(parse_capture(kDesktop).app, "Game.exe");
  EXPECT_THAT(parse_capture(kDesktop).choice, HasSubstr("2 frames of 'Game.exe'"));
}

TEST(Capture, AnAppIsChosenByNameOrProcessId) {
  for (const char* app : {"Chat.exe", "chat", "3"}) {
    EXPECT_THAT(milliseconds(kDesktop, app), are({40}));
  }
  EXPECT_EQ(parse_capture(kDesktop, "dwm.exe").frames_s.size(), 4);
  EXPECT_THAT(refusal([] { parse_capture(kDesktop, "Gmae.exe"); }), HasSubstr("mean 'Game.exe'"));
}

TEST(Capture, WarnsOfAMangoHudLogOfSamples) {
  const std::string head = "fps,frametime,elapsed\n100,10,0\n";
  EXPECT_THAT(parse_capture(head + "100,10,100000000\n100,10,200000000\n").warnings,
              testing::ElementsAre(HasSubstr("samples")));
  EXPECT_TRUE(parse_capture(head + "100,10,10000000\n100,10,20000000\n").warnings.empty());
}

TEST(Capture, LeavesOutALastLineThatWasCutShort) {
  const Capture capture = parse_capture("Application,FrameTime,GPUTime\na,16.5,1\na,1");
  EXPECT_EQ(capture.frames_s.size(), 1);
  EXPECT_THAT(capture.warnings, testing::ElementsAre(HasSubstr("line 3 is cut short")));
}

TEST(Capture, ARefusalNamesTheCause) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"", "no frames"},
      {"Application,MsBetweenPresents\n", "no frames"},
      {"name,price\ntea,3\n", "not a frame-time capture"},
      {R"({"name": "tea"})", "JSON without"},
      {R"({"Runs": [)", "not valid JSON"},
      {"Application,FrameTime\ndwm.exe,16\n", "only the compositor"},
      {"Application,FrameTime\na,16\na,-3\n", "line 3: '-3'"},
      {"16\nnan\n", "line 2: 'nan'"},
      {"16.5\n1,234\n", "ambiguous"},
      {"frame,ms\n0,17\n1,16\n2,17\n", "decimals or two columns"},
      {"Application,FrameTime\na,16,5\n", "3 cells"},
      {"0.0166\n0.0167\n", "are they in milliseconds?"},
      {"FPS\n60\n59\n", "frame rates"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT(refusal([&] { parse_capture(bad.first); }), HasSubstr(bad.second));
  }
}

TEST(Capture, AQuantileInterpolatesBetweenRanks) {
  const Capture capture = capture_from({0.04, 0.01, 0.02});
  EXPECT_DOUBLE_EQ(capture.quantile_s(0.75), 0.03);
  EXPECT_DOUBLE_EQ(capture.quantile_s(1), 0.04);
}

RC_GTEST_PROP(Capture, ADamagedFileGivesPositiveFramesOrOneLine, ()) {
  std::string text(kDesktop);
  for (int edits = *rc::gen::inRange(1, 12); edits > 0; --edits) {
    const auto place = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()));
    text[place] = *rc::gen::elementOf(std::string(",;\"\n\r.-e9{\xff"));
  }
  try {
    RC_ASSERT(std::ranges::min(parse_capture(text).frames_s) > 0);
  } catch (const BadInput& error) {
    RC_ASSERT(std::string(error.what()).find_first_of("\r\n") == std::string::npos);
  }
}

}  // namespace
}  // namespace feelbench
