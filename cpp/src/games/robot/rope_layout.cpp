#include "games/robot/rope_layout.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/branch.hpp"
#include "core/names.hpp"

namespace feelbench::robot {
namespace {

struct NamedLayout {
  const char* name;
  const char* json;
};

constexpr std::array kLayouts = {
    NamedLayout{"pegs", R"({"hook_m": [0, 8], "player_m": [-6.5, 7], "solids": [
      {"corners_m": [[-2, 8], [2, 8], [2, 8.6], [-2, 8.6]]},
      {"corners_m": [[-0.9, 6], [0.9, 5.9], [0.9, 6.25]]},
      {"corners_m": [[1.2, 4.2], [1.45, 4.35], [1.7, 4.2], [1.55, 4.45], [1.7, 4.7], [1.45, 4.55],
                     [1.2, 4.7], [1.35, 4.45]]},
      {"corners_m": [[-2.5, 4.9], [-2.3, 4.9], [-2.4, 5.1]]}]})"},
    NamedLayout{"pendulum", R"({"hook_m": [0, 8], "player_m": [-0.25, 3]})"},
    NamedLayout{"post", R"({"hook_m": [0, 8], "player_m": [-7, 8], "velocity_m_s": [0, -6],
      "solids": {"corners_m": [[0, 4.4], [0.15, 4.2], [0.4, 4.25], [0.4, 4.55], [0.15, 4.6]]}})"},
    NamedLayout{"pulley", R"({"hook_m": [1.1, 3], "hook_mass_kg": 40, "player_m": [-1.1, 6],
      "via_m": [[1.1, 9], [-1.1, 9]],
      "solids": [{"corners_m": [[-1, 7.6], [1, 7.6], [1, 8], [0.5, 8.5], [-0.5, 8.5], [-1, 8]]},
                 {"corners_m": [[-6, 0], [6, 0], [6, 1], [-6, 1]]}]})"},
    NamedLayout{"conveyor", R"({"hook_m": [-1, 7], "player_m": [-1, 2], "solids": {
      "corners_m": [[-2, 7], [2, 7], [1, 8], [-2, 8]], "conveyor_m_s": [2, 2, 0, 0]}})"},
};

constexpr double kFurthestPointM = 1000;
constexpr std::size_t kMostCorners = 100;
constexpr std::size_t kMostSolids = 100;

Vec2 point_in(const Branch& branch) { return branch.pair(-kFurthestPointM, kFurthestPointM); }

/// One for each corner that was given.
std::vector<double> belt_speeds(const Branch& solid, std::size_t corners) {
  constexpr double kFastestMS = 20;
  const std::optional<Branch> given = solid.find("conveyor_m_s");
  if (!given || !given->is_list()) {
    std::vector<double> same(corners, solid.number("conveyor_m_s", 0, -kFastestMS, kFastestMS));
    return same;
  }
  std::vector<double> speeds_m_s;
  for (const Branch& item : given->items()) {
    speeds_m_s.push_back(item.number(-kFastestMS, kFastestMS));
  }
  if (speeds_m_s.size() != corners) {
    given->refuse(fmt::format("must be one speed, or one for each of {} corners", corners));
  }
  return speeds_m_s;
}

void add_solid(const Branch& branch, RopeLayout& layout) {
  constexpr double kThinnestM = 0.012;
  if (layout.solids.size() == kMostSolids) {
    branch.refuse(fmt::format("passes a layout's limit of {} solids", kMostSolids));
  }
  branch.allow({"corners_m", "conveyor_m_s"});
  layout.solids.push_back(solid_in(branch));
  std::vector<Triangle> triangles = layout.solids.back().triangles();
  const auto radius_m = [](const Triangle& it) { return inner_radius_m(it); };
  // No engine takes a sliver. One that lies along a thicker part is not missed.
  std::erase_if(triangles, [&](const Triangle& it) { return radius_m(it) < kThinnestM; });
  for (const Vec2 corner_m : layout.solids.back().corners_m) {
    if (std::ranges::none_of(triangles, [&](const Triangle& it) {
          return Solid{{it.begin(), it.end()}}.distance_m(corner_m) < RopeLayout::kBallM / 2;
        })) {
      branch.refuse(fmt::format("is too thin at [{}, {}]; it must be about 5 cm thick or more",
                                corner_m.x, corner_m.y));
    }
  }
  const auto [a, b, c] = std::ranges::max(triangles, {}, radius_m);
  layout.hearts_m.push_back((a + b + c) / 3);
  layout.triangles.insert(layout.triangles.end(), triangles.begin(), triangles.end());
}

void refuse_if_within(const Branch& place, double clearance_m, const RopeLayout& layout) {
  for (std::size_t i = 0; i < layout.solids.size(); ++i) {
    const Solid& solid = layout.solids[i];
    if (solid.contains(point_in(place))) {
      place.refuse(fmt::format("is inside solid {}, counting from 0", i));
    }
    if (solid.distance_m(point_in(place)) < clearance_m) {
      place.refuse(fmt::format("must be {} m clear of solid {}, counting from 0", clearance_m, i));
    }
  }
}

Vec2 hook_in(const Branch& place, RopeLayout& layout) {
  const auto is_edge = [&](const Solid& it) {
    return it.distance_m(point_in(place)) <= Belt::kStandOffM;
  };
  const auto solid = std::ranges::find_if(layout.solids, is_edge);
  if (layout.hook_mass_kg > 0 || solid == layout.solids.end()) {
    refuse_if_within(place, layout.hook_mass_kg > 0 ? RopeLayout::kBallM : 0, layout);
    return point_in(place);
  }
  const Vec2 hook_m = layout.belt.emplace(*solid, point_in(place)).hook_m();
  if (std::ranges::any_of(layout.solids, [&](const Solid& it) { return it.contains(hook_m); })) {
    place.refuse("is inside a solid");
  }
  return hook_m;
}

void add_to_route(const Branch& place, double clearance_m, RopeLayout& layout) {
  refuse_if_within(place, clearance_m, layout);
  for (std::size_t i = 0; i < layout.solids.size(); ++i) {
    const Vec2 from_m = layout.route_m.back();
    const Vec2 to_m = point_in(place);
    // Touching a corner counts, or a rope could run down the join between two solids.
    const auto is_touched = [&](Vec2 it) {
      return length(from_m + (to_m - from_m) * nearest_share(from_m, to_m, it) - it) < 1e-6;
    };
    if (layout.solids[i].depth_m(from_m, to_m) > 0 ||
        std::ranges::any_of(layout.solids[i].corners_m, is_touched)) {
      place.refuse(fmt::format("takes the rope through solid {}; lead it round with via_m", i));
    }
  }
  layout.route_m.push_back(point_in(place));
}

}  // namespace

Solid solid_in(const Branch& branch) {
  constexpr double kSameM = 0.001;
  const Branch list = branch.at("corners_m");
  const std::vector<Branch> given = list.items();
  if (given.size() > kMostCorners) {
    list.refuse(fmt::format("can have up to {} corners", kMostCorners));
  }
  const std::vector<double> speeds_m_s = belt_speeds(branch, given.size());
  Solid solid;
  std::vector<const Branch*> sources;
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (length(point_in(given[(i + 1) % given.size()]) - point_in(given[i])) >= kSameM) {
      solid.corners_m.push_back(point_in(given[i]));
      solid.belt_m_s.push_back(speeds_m_s[i]);
      sources.push_back(&given[i]);
    }
  }
  if (solid.corners_m.size() < 3) {
    list.refuse("needs three different corners");
  }
  if (const std::optional<std::size_t> edge = self_crossing(solid.corners_m)) {
    sources[*edge]->refuse(
        "starts an edge that crosses or touches another; a solid cannot do that");
  }
  if (signed_area_m2(solid.corners_m) < 0) {
    std::ranges::reverse(solid.corners_m);
    std::reverse(solid.belt_m_s.begin(), solid.belt_m_s.end() - 1);
    std::ranges::transform(solid.belt_m_s, solid.belt_m_s.begin(), std::negate());
  }
  return solid;
}

std::vector<std::string> builtin_layout_names() { return names_of(kLayouts); }

RopeLayout read_rope_layout(const std::string& tree) {
  const Tree parsed = parse_tree(
      is_nested(tree) ? tree : kLayouts.at(find_name("layout", tree, builtin_layout_names())).json);
  const Branch root(parsed, "layout");
  root.allow({"solids", "hook_m", "hook_mass_kg", "via_m", "player_m", "velocity_m_s"});
  RopeLayout layout{.hook_mass_kg = root.number("hook_mass_kg", 0, 1, 1e4),
                    .velocity_m_s = root.pair("velocity_m_s", 50)};
  for (const Branch& solid : root.items("solids")) {
    add_solid(solid, layout);
  }
  layout.route_m.push_back(hook_in(root.at("hook_m"), layout));
  for (const Branch& via : root.items("via_m")) {
    add_to_route(via, Belt::kStandOffM, layout);
  }
  const Branch player = root.at("player_m");
  add_to_route(player, RopeLayout::kBallM, layout);
  if (length_along(layout.route_m) < 2 * RopeLayout::kBallM) {
    player.refuse("is within 0.5 m of the hook, which leaves the rope no length");
  }
  return layout;
}

}  // namespace feelbench::robot
