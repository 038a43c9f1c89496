#include "games/sword/match_arena.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string_view>

#include "core/branch.hpp"
#include "core/names.hpp"
#include "games/sword/cut.hpp"
#include "physics/geometry.hpp"

namespace feelbench::sword {
namespace {

constexpr std::size_t kMostPieces = 200;
constexpr double kLargestRoomM = 200;

struct NamedArena {
  const char* name;
  std::string_view json;
};

constexpr std::array kArenas = {
    NamedArena{"hall", R"({
      "polygons": {"corners_m": [[-3.5, 0], [3.5, 0], [1.5, 0.6], [-1.5, 0.6]]},
      "platforms": [{"middle_m": [-5, 2.4], "width_m": 3}, {"middle_m": [5, 2.4], "width_m": 3}]})"},
    NamedArena{"flat", "{}"},
    NamedArena{"keep", R"({
      "size_m": [18, 10], "starts_m": [[-6, 0], [6, 0]],
      "polygons": {"corners_m": [[-2.5, 0], [2.5, 0], [2.5, 2.2], [-2.5, 2.2]]},
      "platforms": {"middle_m": [0, 4.6], "width_m": 3}})"},
    NamedArena{"pit", R"({
      "size_m": [18, 10], "starts_m": [[-7, 2], [7, 2]],
      "polygons": [{"corners_m": [[-9, 0], [-2, 0], [-5.5, 2], [-9, 2]]},
                   {"corners_m": [[9, 0], [2, 0], [5.5, 2], [9, 2]]}],
      "platforms": {"middle_m": [0, 2.6], "width_m": 4}})"},
};

/// Anticlockwise.
Polygon polygon_of(const Branch& table) {
  table.allow({"corners_m"});
  Polygon polygon;
  for (const Branch& point : table.at("corners_m").items()) {
    polygon.corners_m.push_back(point.pair(-kLargestRoomM, kLargestRoomM));
  }
  if (polygon.corners_m.size() > 1 && polygon.corners_m.front() == polygon.corners_m.back()) {
    polygon.corners_m.pop_back();
  }
  try {
    World().add_body({.motion = Motion::fixed, .shape = polygon});
  } catch (const BadInput& error) {
    table.at("corners_m").refuse(fmt::format("cannot be a solid: {}", error.what()));
  }
  if (area_m2(polygon) < 0) {
    std::ranges::reverse(polygon.corners_m);
  }
  return polygon;
}

MatchArena arena_of(const Branch& root) {
  root.allow({"size_m", "polygons", "platforms", "starts_m"});
  const std::optional<Branch> size = root.find("size_m");
  MatchArena arena{.size_m = size ? size->pair(3, kLargestRoomM) : Vec2{16, 9}};
  if (root.items("polygons").size() + root.items("platforms").size() > kMostPieces) {
    root.refuse(fmt::format("can have up to {} polygons and platforms", kMostPieces));
  }
  for (const Branch& table : root.items("polygons")) {
    const std::vector<Vec2>& corners_m = arena.polygons.emplace_back(polygon_of(table)).corners_m;
    const auto [left_m, right_m] = std::ranges::minmax(corners_m, {}, &Vec2::x);
    const auto [low_m, high_m] = std::ranges::minmax(corners_m, {}, &Vec2::y);
    if (std::max(left_m.x, -right_m.x) >= arena.size_m.x / 2 || high_m.y <= 0 ||
        low_m.y >= arena.size_m.y) {
      table.at("corners_m").refuse("is outside the room");
    }
  }
  for (const Branch& table : root.items("platforms")) {
    table.allow({"middle_m", "width_m"});
    const Vec2 middle_m = table.at("middle_m").pair(-kLargestRoomM, kLargestRoomM);
    if (arena.depth_m(middle_m) > 0) {
      table.at("middle_m").refuse("is outside the room, or inside a polygon");
    }
    arena.platforms.push_back({middle_m, table.at("width_m").number(0.5, kLargestRoomM)});
  }
  arena.starts_m = {{{-arena.size_m.x / 4, 0}, {arena.size_m.x / 4, 0}}};
  const std::optional<Branch> starts = root.find("starts_m");
  if (starts && starts->items().size() != arena.starts_m.size()) {
    starts->refuse("must be two points, the left fighter's and the right's");
  }
  for (std::size_t seat = 0; seat < arena.starts_m.size(); ++seat) {
    const Branch place = starts ? starts->items()[seat] : root;
    Vec2& start_m = arena.starts_m.at(seat);
    start_m = starts ? place.pair(-kLargestRoomM, kLargestRoomM) : start_m;
    if (arena.depth_m(start_m + Vec2{0, 0.05}) > 0) {
      place.refuse(fmt::format("starts a fighter at [{}, {}], which is in the ground or a wall",
                               start_m.x, start_m.y));
    }
  }
  return arena;
}

}  // namespace

void MatchArena::add_to(World& world) const {
  constexpr double kThickM = 10;
  constexpr double kPlankM = 0.2;
  const auto add = [&](Shape shape, Vec2 at_m, Layers layers = kGroundLayer) {
    world.add_body({.motion = Motion::fixed,
                    .shape = std::move(shape),
                    .state = {at_m},
                    .layers = layers,
                    .one_way = layers == kPlatformLayer});
  };
  const Vec2 outer_m = size_m + Vec2{2, 2} * kThickM;
  for (const double side : {-1.0, 1.0}) {
    add(Box{{outer_m.x, kThickM}}, {0, (size_m.y + side * (size_m.y + kThickM)) / 2});
    add(Box{{kThickM, outer_m.y}}, {side * (size_m.x + kThickM) / 2, size_m.y / 2});
  }
  for (const Polygon& polygon : polygons) {
    add(polygon, {});
  }
  for (const auto& [middle_m, width_m] : platforms) {
    add(Box{{width_m, kPlankM}}, middle_m - Vec2{0, kPlankM / 2}, kPlatformLayer);
  }
}

std::vector<MatchArena::Face> MatchArena::faces_near(Vec2 point_m, double range_m) const {
  std::vector<Face> faces;
  const auto add = [&](const Face& face) {
    if (face.gap_m < range_m) {
      faces.push_back(face);
    }
  };
  add({{0, 1}, point_m.y});
  add({{0, -1}, size_m.y - point_m.y});
  add({{1, 0}, size_m.x / 2 + point_m.x});
  add({{-1, 0}, size_m.x / 2 - point_m.x});
  for (const auto& [corners_m] : polygons) {
    Face outermost{{}, -std::numeric_limits<double>::infinity()};
    for (std::size_t i = 0; i < corners_m.size() && outermost.gap_m < range_m; ++i) {
      const Vec2 edge_m = corners_m[(i + 1) % corners_m.size()] - corners_m[i];
      const Vec2 normal = Vec2{edge_m.y, -edge_m.x} / length(edge_m);
      if (const double gap_m = dot(point_m - corners_m[i], normal); gap_m > outermost.gap_m) {
        outermost = {normal, gap_m};
      }
    }
    add(outermost);
  }
  return faces;
}

double MatchArena::depth_m(Vec2 point_m) const {
  double deepest_m = 0;
  for (const Face& face : faces_near(point_m, 0)) {
    deepest_m = std::max(deepest_m, -face.gap_m);
  }
  return deepest_m;
}

Vec2 MatchArena::perch_from(Vec2 soles_m) const {
  constexpr double kFromEdgeM = 0.25;
  constexpr double kLeastRiseM = 0.05;
  Vec2 nearest_m;
  for (const auto& [middle_m, width_m] : platforms) {
    const double half_m = width_m / 2 - kFromEdgeM;
    const Vec2 place_m{std::clamp(soles_m.x, middle_m.x - half_m, middle_m.x + half_m), middle_m.y};
    const Vec2 way_m = place_m - soles_m;
    if (way_m.y > kLeastRiseM && (nearest_m == Vec2{} || length(way_m) < length(nearest_m))) {
      nearest_m = way_m;
    }
  }
  return nearest_m;
}

void MatchArena::check_room_for(Vec2 body_m) const {
  for (const Vec2 start_m : starts_m) {
    // It comes to a point at the soles, so that a fighter may start on a slope.
    std::array<Vec2, 5> outline_m = {{{0, 0.02}, {0.5, 0.3}, {0.5, 1}, {-0.5, 1}, {-0.5, 0.3}}};
    for (Vec2& share : outline_m) {
      share = start_m + Vec2{share.x * body_m.x, share.y * body_m.y};
    }
    const auto is_in_the_way = [&](const Polygon& it) {
      return outlines_overlap(outline_m, it.corners_m);
    };
    if (std::ranges::any_of(outline_m, [&](Vec2 it) { return depth_m(it) > 0; }) ||
        std::ranges::any_of(polygons, is_in_the_way)) {
      throw BadInput(fmt::format("the arena has no room at [{}, {}] for a fighter of {} by {} m",
                                 start_m.x, start_m.y, body_m.x, body_m.y));
    }
  }
  if (const Vec2 apart_m = starts_m[1] - starts_m[0];
      std::abs(apart_m.x) < body_m.x && std::abs(apart_m.y) < body_m.y) {
    throw BadInput("the arena starts the two fighters inside each other");
  }
}

std::vector<std::string> builtin_match_arenas() { return names_of(kArenas); }

MatchArena read_match_arena(const std::string& tree) {
  const auto builtin = [&] {
    return kArenas.at(find_name("arena", tree, builtin_match_arenas())).json;
  };
  const Tree root = parse_tree(is_nested(tree) ? tree : canonical_tree("arena", builtin()));
  return arena_of({root, "arena"});
}

}  // namespace feelbench::sword
