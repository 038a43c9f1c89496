#include <array>
#include <string_view>

#include "core/names.hpp"
#include "games/platformer/track.hpp"

namespace feelbench::platformer {
namespace {

struct NamedTrack {
  const char* name;
  std::string_view json;
};

// The ramps rise 8.0829 m in 14 m, which is 30 degrees, and the steep wall is at 65.
constexpr std::array kTracks = {
    NamedTrack{"flat", R"({
      "lines": {"points_m": [[-8, 0], [24, 0]]}, "finish_x_m": 18,
      "player": {"cues": {"x_m": 6, "jump_s": 0.6}}})"},
    NamedTrack{"ramp_up", R"({
      "lines": {"points_m": [[-8, 0], [2, 0], [16, 8.0829], [24, 8.0829]]}, "finish_x_m": 20,
      "player": {"cues": {"x_m": 6, "jump_s": 0.6}}})"},
    NamedTrack{"ramp_down", R"({
      "lines": {"points_m": [[-8, 0], [2, 0], [16, -8.0829], [24, -8.0829]]}, "finish_x_m": 20,
      "player": {"cues": {"x_m": 6, "jump_s": 0.6}}})"},
    NamedTrack{"steep_wall", R"({
      "lines": {"points_m": [[-40, 0], [4, 0], [8.1968, 9], [18, 9]]}, "finish_x_m": 12,
      "player": {"hop_s": 0.4}})"},
    NamedTrack{"tile_seams", R"({
      "boxes": {"centre_m": [0, -0.5], "size_m": [1, 1], "count": 42}, "finish_x_m": 40.1})"},
    NamedTrack{"box_pile", R"({
      "lines": {"points_m": [[-8, 0], [24, 0]]}, "finish_x_m": 16, "player": {"hop_s": 0.02},
      "boxes": [
        {"centre_m": [4, 0.2], "size_m": [0.8, 0.4], "count": 9, "mass_kg": 80},
        {"centre_m": [5.5, 0.55], "size_m": [0.6, 0.3], "mass_kg": 40},
        {"centre_m": [6.4, 0.75], "size_m": [1.6, 0.15], "angle_deg": -12, "mass_kg": 40},
        {"centre_m": [8.2, 0.6], "size_m": [0.7, 0.4], "mass_kg": 40},
        {"centre_m": [9.3, 0.5], "size_m": [0.5, 0.2], "mass_kg": 20},
        {"centre_m": [11.4, 0.45], "size_m": [1.8, 0.15], "angle_deg": -15, "mass_kg": 40}]})"},
    NamedTrack{"slanted_ceiling", R"({
      "lines": [{"points_m": [[-8, 0], [24, 0]]},
                {"points_m": [[4, 4], [9, 2.2]], "solid": "above", "depth_m": 1}],
      "finish_x_m": 16, "player": {"cues": {"x_m": 5, "jump_s": 0.6}}})"},
    NamedTrack{"stop", R"({
      "lines": {"points_m": [[-8, 0], [40, 0]]}, "rest_s": 1,
      "player": {"cues": {"x_m": 8, "move": 0}}})"},
    NamedTrack{"ice", R"({
      "lines": [{"points_m": [[-8, 0], [4, 0]]}, {"points_m": [[4, 0], [40, 0]], "friction": 0.01}],
      "rest_s": 1, "player": {"cues": {"x_m": 8, "move": 0}}})"},
    NamedTrack{"ledge", R"({
      "lines": {"points_m": [[-8, 0], [0, 0]]}, "start_m": [0.25, 0], "rest_s": 10,
      "player": {"move": 0}})"},
    NamedTrack{"pit", R"({
      "lines": [{"points_m": [[-8, 0], [6, 0]]}, {"points_m": [[10, 0], [20, 0]]}],
      "finish_x_m": 14, "player": {"cues": {"x_m": 6.1, "jump_s": 0.6}}})"},
    NamedTrack{"low_gap", R"({
      "lines": {"points_m": [[-8, 0], [24, 0]]}, "finish_x_m": 18,
      "boxes": {"centre_m": [9, 3.3], "size_m": [4, 5]},
      "player": {"cues": [{"x_m": 5, "move_y": -1}, {"x_m": 9, "move_y": 0}]}})"},
    NamedTrack{"hard_hit", R"({
      "lines": {"points_m": [[-12, 0], [40, 0]]}, "finish_x_m": 30,
      "boxes": {"centre_m": [-6, 0.75], "size_m": [2, 1.5], "mass_kg": 400,
                "velocity_m_s": [24, 0]}})"},
    NamedTrack{"platform", R"({
      "boxes": {"centre_m": [0, -0.25], "size_m": [3, 0.5], "travel_m": [6, 2], "period_s": 4},
      "rest_s": 8, "player": {"move": 0}})"},
    NamedTrack{"shaft", R"({
      "lines": {"points_m": [[-5, 20], [-1.75, 20], [-1.75, 0], [1.75, 0], [1.75, 20], [5, 20]]},
      "finish_y_m": 14, "player": {"cues": {"x_m": 0, "jump_s": 0.4}, "wall_jumps": 6}})"},
    NamedTrack{"seeded", "{}"},  // Each episode lays its own.
};

}  // namespace

std::vector<std::string> builtin_track_names() { return names_of(kTracks); }

std::string builtin_track(const std::string& name) {
  return std::string(kTracks.at(find_name("track", name, builtin_track_names())).json);
}

}  // namespace feelbench::platformer
