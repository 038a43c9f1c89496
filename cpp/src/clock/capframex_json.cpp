#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "clock/capture_formats.hpp"
#include "feelbench/error.hpp"

namespace feelbench {

CaptureLog parse_capframex_json(std::string_view text) {
  using Json = nlohmann::json;
  FrameStream stream;
  try {
    const Json session = Json::parse(text);
    const Json::json_pointer process_name("/Info/ProcessName");
    if (session.contains(process_name) && session.at(process_name).is_string()) {
      stream.app = session.at(process_name);
    }
    for (const Json& run : session.at("Runs")) {
      for (const Json& frame : run.at("CaptureData").at("MsBetweenPresents")) {
        if (!add_frame(stream, frame.get<double>())) {
          throw BadInput(fmt::format("{} in MsBetweenPresents is not a frame time", frame.dump()));
        }
      }
    }
  } catch (const Json::parse_error& error) {
    throw BadInput(fmt::format("it is not valid JSON at byte {}", error.byte));
  } catch (const Json::exception&) {
    throw BadInput(
        "it is JSON without CapFrameX's numbers in Runs[].CaptureData.MsBetweenPresents");
  }
  return {.streams = {std::move(stream)}};
}

}  // namespace feelbench
