#pragma once

#include <optional>
#include <string>
#include <vector>

#include "feelbench/body.hpp"

namespace feelbench::platformer {

class LevelSurvey;

/// One solid of a track.
struct Piece {
  BodyDef def;
  Vec2 travel_m;  ///< How far a platform goes before it comes back.
  double period_s = 1;

  [[nodiscard]] bool is_slippery() const { return def.friction < 0.1; }
  /// Where a platform is at a time. It eases out of each end.
  [[nodiscard]] Vec2 position_m(double at_s) const;
};

/// What the track's own player does on passing a place.
struct Cue {
  double x_m = 0;
  Vec2 stick;
  double jump_s = 0;  ///< How long it holds the button.
};

struct Route {
  double move = 1;  ///< Until the first cue.
  std::vector<Cue> cues;
  double hop_s = 0;  ///< How long it holds the button whenever it is held up; 0 for never.
  int wall_jumps = 0;
};

/// A short piece of level, with a way to play it and a way to complete it.
struct Track {
  Vec2 start_m;  ///< Of the feet.
  std::optional<double> finish_x_m;
  std::optional<double> finish_y_m;
  std::optional<double> rest_s;                 ///< Standing for this long completes it too.
  std::vector<std::pair<Vec2, Vec2>> ground_m;  ///< If seeded, the ends of each straight stretch.
  std::vector<Piece> pieces;
  double lowest_m = 0;
  Route route;
  std::vector<std::string> repairs;  ///< What was changed to make sense of it.
};

/// The solid between an edge and the level `base_m`, which is below it or above it.
BodyDef column(Vec2 from_m, Vec2 to_m, double base_m);

/// From a tree parameter: a built-in track's name, or a track of the user's. Throws BadInput.
/// On a level, a built-in track is left out, and the user's own adds to the level.
Track read_track(const std::string& tree, LevelSurvey* level = nullptr);

/// A built-in track as a tree. Throws BadInput with the nearest name.
std::string builtin_track(const std::string& name);
std::vector<std::string> builtin_track_names();

}  // namespace feelbench::platformer
