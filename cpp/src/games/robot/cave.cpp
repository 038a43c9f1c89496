#include "games/robot/cave.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "games/robot/rope_layout.hpp"
#include "physics/geometry.hpp"
#include "physics/limits.hpp"

namespace feelbench::robot {
namespace {

constexpr std::size_t kMostRocks = 500;
constexpr double kFurthestPlaceM = 1000;

Vec2 centroid_m(const Solid& solid) {
  const Vec2 first_m = solid.corners_m.front();
  Vec2 sum_m3;
  double twice_m2 = 0;
  for (std::size_t i = 2; i < solid.corners_m.size(); ++i) {
    const Vec2 one_m = solid.corners_m[i - 1] - first_m;
    const Vec2 other_m = solid.corners_m[i] - first_m;
    sum_m3 = sum_m3 + (one_m + other_m) * cross(one_m, other_m);
    twice_m2 += cross(one_m, other_m);
  }
  return first_m + sum_m3 / (3 * twice_m2);
}

void read_motion(const Branch& table, Rock& rock) {
  const bool is_loose = table.find("mass_kg").has_value();
  const bool travels = table.find("travel_m").has_value();
  if ((is_loose && travels) || (table.find("conveyor_m_s") && (is_loose || travels))) {
    table.refuse("can have only one of conveyor_m_s, travel_m and mass_kg");
  }
  rock.travel_m = table.pair("travel_m", 100);
  rock.period_s = table.number("period_s", 8, 1, 1000);
  rock.mass_kg = table.number("mass_kg", 0, 1, 1e5);
  if (const std::optional<Branch> period = table.find("period_s"); period && !travels) {
    period->refuse("is for a platform, so give travel_m too");
  }
  if (const std::optional<Branch> place = table.find("hung_from_m")) {
    rock.hung_from_m = place->pair(-kFurthestPlaceM, kFurthestPlaceM);
    if (!is_loose) {
      place->refuse("is for a loose solid, so give mass_kg too");
    } else if (length(*rock.hung_from_m - centroid_m(rock.solid)) < 0.1) {
      place->refuse("must be 10 cm or more from the solid's middle");
    }
  }
}

Rock rock_in(const Branch& table) {
  table.allow({"corners_m", "conveyor_m_s", "travel_m", "period_s", "mass_kg", "hung_from_m"});
  Rock rock{solid_in(table)};
  read_motion(table, rock);
  try {
    check(rock.body());
  } catch (const BadInput& error) {
    table.at("corners_m").refuse(fmt::format("cannot be a solid: {}", error.what()));
  }
  return rock;
}

}  // namespace

Motion Rock::motion() const {
  if (mass_kg > 0) {
    return Motion::dynamic;
  }
  return travel_m == Vec2{} ? Motion::fixed : Motion::kinematic;
}

BodyDef Rock::body() const {
  const Vec2 middle_m = centroid_m(solid);
  Polygon polygon{solid.corners_m};
  for (Vec2& corner_m : polygon.corners_m) {
    corner_m = corner_m - middle_m;
  }
  constexpr double kCableDampingPerS = 0.5;
  return {.motion = motion(),
          .shape = std::move(polygon),
          .state = {middle_m},
          .mass_kg = mass_kg > 0 ? mass_kg : 1,
          .damping_per_s = hung_from_m ? kCableDampingPerS : 0,
          .spin_damping_per_s = hung_from_m ? 4 * kCableDampingPerS : 0};
}

Cave read_cave(const std::string& tree) {
  const Tree parsed = parse_tree(tree);
  const Branch root(parsed, "cave");
  root.allow({"solids", "start_m", "finish_x_m"});
  Cave cave{.start_m = root.pair("start_m", kFurthestPlaceM),
            .finish_x_m = root.at("finish_x_m").number(-kFurthestPlaceM, kFurthestPlaceM)};
  if (cave.finish_x_m <= cave.start_m.x) {
    root.at("finish_x_m").refuse("must be to the right of the start");
  }
  const std::vector<Branch> tables = root.at("solids").items();
  if (tables.empty() || tables.size() > kMostRocks) {
    root.at("solids").refuse(fmt::format("must list from 1 to {} solids", kMostRocks));
  }
  constexpr Vec2 kSlackM{0.002, 0.002};
  const std::vector<Vec2> player_m =
      corners_of(Box{Cave::kPlayerM - kSlackM}, {cave.start_m + Vec2{0, Cave::kPlayerM.y / 2}});
  for (const Branch& table : tables) {
    if (outlines_overlap(player_m, cave.rocks.emplace_back(rock_in(table)).solid.corners_m)) {
      table.refuse(fmt::format("is where the character starts, with its feet at [{}, {}]",
                               cave.start_m.x, cave.start_m.y));
    }
  }
  return cave;
}

}  // namespace feelbench::robot
