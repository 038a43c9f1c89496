#include "games/platformer/track.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/angle.hpp"
#include "core/branch.hpp"
#include "feelbench/error.hpp"
#include "games/character/figure.hpp"
#include "games/platformer/level_track.hpp"
#include "level/level_file.hpp"
#include "physics/geometry.hpp"

namespace feelbench::platformer {
namespace {

constexpr double kFurthestM = 2000;
constexpr std::size_t kMostPieces = 2000;
constexpr double kUsualFriction = 0.5;

/// No engine takes a thinner solid.
constexpr double kNarrowestM = 0.03;

class TrackReader {
 public:
  TrackReader(const Branch& root, LevelSurvey* level) : level_(level) {
    root.allow({"start_m", "finish_x_m", "finish_y_m", "rest_s", "lines", "boxes", "player"});
    for (const Branch& line : root.items("lines")) {
      read_line(line);
    }
    for (const Branch& box : root.items("boxes")) {
      read_box(box);
    }
    read_start(root);
    read_finish(root);
    if (const std::optional<Branch> player = root.find("player")) {
      read_route(*player);
    }
  }

  [[nodiscard]] const Track& track() const { return track_; }

 private:
  void add(const Branch& source, const Piece& piece) {
    if (track_.pieces.size() == kMostPieces) {
      source.refuse(fmt::format("passes a track's limit of {} edges and boxes", kMostPieces));
    }
    track_.pieces.push_back(piece);
    names_.push_back(source.name());
    for (const Vec2 corner_m : corners_of(piece.def.shape, piece.def.state)) {
      track_.lowest_m = std::min(track_.lowest_m, corner_m.y + std::min(0.0, piece.travel_m.y));
      rightmost_m_ = std::max(rightmost_m_, corner_m.x);
    }
  }

  void repair(const Branch& place, std::string_view how) {
    track_.repairs.push_back(fmt::format("{} {}", place.name(), how));
  }

  /// From left to right, whichever way they were given.
  std::vector<Vec2> points_of(const Branch& list) {
    std::vector<Branch> given = list.items();
    const auto point_of = [](const Branch& it) { return it.pair(-kFurthestM, kFurthestM); };
    if (!given.empty() && point_of(given.back()).x < point_of(given.front()).x) {
      std::ranges::reverse(given);
    }
    std::vector<Vec2> points_m;
    for (const Branch& item : given) {
      Vec2 point_m = point_of(item);
      const Vec2 edge_m = points_m.empty() ? Vec2{1, 0} : point_m - points_m.back();
      if (edge_m.x <= -kNarrowestM) {
        item.refuse("turns the line back on itself; make an overhang of a box or another line");
      }
      if (length(edge_m) < kNarrowestM) {
        repair(item, "is within 3 cm of its neighbour, so it was left out");
        continue;
      }
      if (edge_m.x != 0 && edge_m.x < kNarrowestM) {
        repair(item, "was moved by under 3 cm, to make its edge upright");
        point_m.x = points_m.back().x;
      }
      points_m.push_back(point_m);
    }
    if (points_m.empty() || points_m.back().x == points_m.front().x) {
      list.refuse("has no width; a line needs two points side by side, and a wall is a box");
    }
    return points_m;
  }

  void read_line(const Branch& line) {
    line.allow({"points_m", "solid", "depth_m", "friction"});
    const std::vector<Vec2> points_m = points_of(line.at("points_m"));
    const std::optional<Branch> solid = line.find("solid");
    const bool is_ceiling =
        solid &&
        to_text(solid->value({.type = ValueType::choice, .choices = {"below", "above"}})) ==
            "above";
    const double depth_m = line.number("depth_m", 3, 0.1, 100);
    const auto [lowest_m, highest_m] = std::ranges::minmax(points_m, {}, &Vec2::y);
    for (std::size_t i = 1; i < points_m.size(); ++i) {
      if (points_m[i].x > points_m[i - 1].x) {
        BodyDef def = column(points_m[i - 1], points_m[i],
                             is_ceiling ? highest_m.y + depth_m : lowest_m.y - depth_m);
        def.friction = line.number("friction", kUsualFriction, 0, 5);
        add(line, {def});
      }
    }
  }

  void read_box(const Branch& box) {
    box.allow({"centre_m", "size_m", "angle_deg", "friction", "count", "mass_kg", "velocity_m_s",
               "travel_m", "period_s", "one_way"});
    const Vec2 size_m = box.at("size_m").pair(kNarrowestM, 2 * kFurthestM);
    Piece piece{
        {.motion = Motion::fixed,
         .shape = Box{size_m},
         .state = {box.at("centre_m").pair(-kFurthestM, kFurthestM),
                   radians(box.number("angle_deg", 0, -360, 360)), box.pair("velocity_m_s", 50)},
         .mass_kg = box.number("mass_kg", 1, 0.1, 1e5),
         .friction = box.number("friction", kUsualFriction, 0, 5)},
        box.pair("travel_m", 100),
        box.number("period_s", 4, 0.5, 1000)};
    if (box.find("mass_kg") && box.find("travel_m")) {
      box.refuse("can be loose, with mass_kg, or a platform, with travel_m, but not both");
    } else if (box.find("mass_kg")) {
      piece.def.motion = Motion::dynamic;
    } else if (box.find("velocity_m_s")) {
      box.at("velocity_m_s").refuse("is for a loose box, so give mass_kg too");
    } else if (box.find("travel_m")) {
      piece.def.motion = Motion::kinematic;
    }
    if (const std::optional<Branch> one_way = box.find("one_way")) {
      piece.def.one_way = std::get<bool>(one_way->value({.type = ValueType::boolean}));
      if (piece.def.one_way && piece.def.motion == Motion::dynamic) {
        one_way->refuse("is for a box that is fixed or a platform, and not for a loose one");
      }
    }
    for (int i = box.whole("count", 1, 1, kMostPieces); i > 0; --i) {
      if (length(piece.def.state.position_m) > 2 * kFurthestM) {
        box.at("count").refuse("makes a row that reaches past 4 km");
      }
      add(box, piece);
      piece.def.state.position_m =
          piece.def.state.position_m + heading(piece.def.state.angle_rad) * size_m.x;
    }
  }

  /// The name of a piece that the character would overlap, if there is one.
  [[nodiscard]] const std::string* obstacle_at(Vec2 feet_m) const {
    constexpr double kSlackM = 0.002;
    const std::vector<Vec2> body_m =
        corners_of(Box{Vec2{1, 1} * (character::kFigureSizeM - kSlackM)},
                   {feet_m + Vec2{0, character::kFigureSizeM / 2}});
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const BodyDef& def = track_.pieces[i].def;
      if (!def.one_way && outlines_overlap(body_m, corners_of(def.shape, def.state))) {
        return &names_[i];
      }
    }
    static const std::string level_name = "the level's ground";
    return level_ != nullptr && !level_->has_room_at(feet_m) ? &level_name : nullptr;
  }

  Vec2 start_of_level(const Branch& root) {
    if (const std::optional<Vec2> named_m = level_->start_m()) {
      return *named_m;
    }
    const std::optional<Vec2> floor_m = level_->first_floor_m();
    if (!floor_m) {
      root.refuse(
          "has no floor in the level with room for the character, a 1 m box; raise tile_m, "
          "or say which layers are solid_layers");
    }
    track_.repairs.push_back(fmt::format(
        "the level has no object called start, so the character starts at [{:.2f}, {:.2f}]",
        floor_m->x, floor_m->y));
    return *floor_m;
  }

  void read_start(const Branch& root) {
    constexpr int kMostLiftCm = 50;
    const Branch place = root.find("start_m").value_or(root);
    const Vec2 given_m = level_ != nullptr && !root.find("start_m")
                             ? start_of_level(root)
                             : root.pair("start_m", kFurthestM);
    for (int lift_cm = 0; lift_cm <= kMostLiftCm; ++lift_cm) {
      track_.start_m = given_m + Vec2{0, lift_cm / 100.0};
      if (obstacle_at(track_.start_m) == nullptr) {
        if (lift_cm > 0) {
          repair(place,
                 fmt::format("starts in the ground, so the start was raised {} cm", lift_cm));
        }
        return;
      }
    }
    place.refuse(fmt::format("puts the character, a 1 m box with its feet at [{}, {}], inside {}",
                             given_m.x, given_m.y, *obstacle_at(given_m)));
  }

  void read_finish(const Branch& root) {
    constexpr double kRunOutM = 2;
    const auto given = [&](const char* key, double least) {
      const std::optional<Branch> found = root.find(key);
      return found ? std::optional(found->number(least, kFurthestM)) : std::nullopt;
    };
    track_.finish_x_m = given("finish_x_m", -kFurthestM);
    track_.finish_y_m = given("finish_y_m", -kFurthestM);
    track_.rest_s = given("rest_s", 0);
    if (!track_.finish_x_m && !track_.finish_y_m && !track_.rest_s) {
      const double end_m = level_ != nullptr ? level_->size_m().x - level_->tile_m() : rightmost_m_;
      const std::optional<Vec2> named_m = level_ != nullptr ? level_->finish_m() : std::nullopt;
      track_.finish_x_m =
          named_m ? named_m->x : std::max(end_m - kRunOutM, (track_.start_m.x + end_m) / 2);
      if (named_m && named_m->y - character::kFigureSizeM > track_.start_m.y) {
        track_.finish_y_m = named_m->y - character::kFigureSizeM;
      }
    }
  }

  void read_route(const Branch& player) {
    player.allow({"move", "cues", "hop_s", "wall_jumps"});
    Route& route = track_.route;
    route = {.move = player.number("move", 1, -1, 1),
             .hop_s = player.number("hop_s", 0, 0, 10),
             .wall_jumps = player.whole("wall_jumps", 0, 0, 1000)};
    Vec2 stick{route.move, 0};
    for (const Branch& cue : player.items("cues")) {
      cue.allow({"x_m", "move", "move_y", "jump_s"});
      stick = {cue.number("move", stick.x, -1, 1), cue.number("move_y", stick.y, -1, 1)};
      route.cues.push_back(
          {cue.at("x_m").number(-kFurthestM, kFurthestM), stick, cue.number("jump_s", 0, 0, 10)});
    }
  }

  LevelSurvey* level_;
  Track track_;
  std::vector<std::string> names_;  ///< Of each piece's place in the tree.
  double rightmost_m_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

BodyDef column(Vec2 from_m, Vec2 to_m, double base_m) {
  const Vec2 middle_m{(from_m.x + to_m.x) / 2, ((from_m.y + to_m.y) / 2 + base_m) / 2};
  BodyDef def{.motion = Motion::fixed, .state = {middle_m}};
  if (from_m.y == to_m.y) {
    def.shape = Box{{to_m.x - from_m.x, std::abs(from_m.y - base_m)}};
  } else {
    def.shape = Polygon{{from_m - middle_m, to_m - middle_m, Vec2{to_m.x, base_m} - middle_m,
                         Vec2{from_m.x, base_m} - middle_m}};
  }
  return def;
}

Vec2 Piece::position_m(double at_s) const {
  return def.state.position_m + travel_m * ((1 - std::cos(kTurnRad * at_s / period_s)) / 2);
}

Track read_track(const std::string& tree, LevelSurvey* level) {
  if (names_level(tree)) {
    throw BadInput("a Tiled or LDtk file goes in the parameter level, and not in track");
  }
  const std::string given = is_nested(tree) ? tree : builtin_track(tree);
  const Tree root = parse_tree(level != nullptr && !is_nested(tree) ? "{}" : given);
  return TrackReader({root, "track"}, level).track();
}

}  // namespace feelbench::platformer
