#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace feelbench {

/// The frames that one process presented to one swap chain.
struct FrameStream {
  std::string app;
  std::string process_id;
  std::vector<double> frames_ms;
};

/// Everything in a capture file, before a stream is chosen.
struct CaptureLog {
  std::vector<FrameStream> streams;
  std::vector<std::string> warnings;
};

/// PresentMon, OCAT, FrameView, CapFrameX CSV and MangoHud. Nothing if no header names frame times.
std::optional<CaptureLog> parse_tool_table(std::string_view text);

CaptureLog parse_capframex_json(std::string_view text);

/// One number of milliseconds to a line, under any title.
CaptureLog parse_plain_column(std::string_view text);

/// Adds a frame to a stream. Zero, which tools write when they have no earlier frame, is left out.
/// False if this cannot be a frame time.
bool add_frame(FrameStream& stream, double frame_ms);

}  // namespace feelbench
