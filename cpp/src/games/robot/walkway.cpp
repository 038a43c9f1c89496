#include "games/robot/walkway.hpp"

#include <cmath>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "games/robot/skeleton.hpp"

namespace feelbench::robot {
namespace {

std::vector<BodyId> lay_rough(const std::vector<Vec2>& corners_m, World& world, double friction) {
  constexpr double kDepthM = 4;
  std::vector<BodyId> slabs = {add_floor(world, -Walkway::kEndM / 4, corners_m[0].x, friction)};
  for (std::size_t i = 1; i < corners_m.size(); ++i) {
    const Vec2 way_m = corners_m[i] - corners_m[i - 1];
    slabs.push_back(
        world.add_body({.motion = Motion::fixed,
                        .shape = Polygon{{{}, {0, -kDepthM}, {way_m.x, -kDepthM}, way_m}},
                        .state = {corners_m[i - 1]},
                        .friction = friction}));
  }
  return slabs;
}

}  // namespace

std::vector<Vec2> rough_ground_m(double rough_deg, std::uint64_t seed) {
  constexpr double kFromM = 1;
  constexpr double kToM = 30;
  Random random(seed, "ground");
  std::vector<Vec2> corners_m = {{kFromM, 0}};
  while (corners_m.back().x < kToM) {
    const double run_m = random.between(0.7, 1.3);
    const double tilt_rad = radians(rough_deg) * random.between(-1, 1);
    corners_m.push_back(corners_m.back() + Vec2{run_m, run_m * std::tan(tilt_rad)});
  }
  corners_m.push_back(corners_m.back() + Vec2{Walkway::kEndM, 0});
  return corners_m;
}

void Walkway::declare(Schema<Walkway>& schema) {
  using Self = Walkway;
  schema.add("friction", &Self::friction, {.max = 3, .help = "Between the feet and the ground"});
  schema.add("slope_deg", &Self::slope_deg,
             {.unit = "deg", .min = -30, .max = 30, .help = "Of the ground from 3 m on"});
  schema.add(
      "stair_m", &Self::stair_m,
      {.unit = "m", .min = -0.5, .max = 0.5, .help = "Rise of five stairs there, 3 m apart"});
  schema.add(
      "push_n", &Self::push_n,
      {.unit = "N", .min = -3000, .max = 3000, .help = "The first push on the torso, forwards"});
  schema.add("push_growth_n", &Self::push_growth_n,
             {.unit = "N", .min = -500, .max = 500, .help = "What each later push adds"});
  schema.add("push_s", &Self::push_s, {.unit = "s", .max = 1, .help = "How long each lasts"});
  schema.add("push_every_s", &Self::push_every_s,
             {.unit = "s",
              .min = 1,
              .max = 60,
              .help = "From one to the next; the seed delays each by up to a stride"});
  schema.add("push_either_way", &Self::push_either_way,
             {.help = "Whether the seed turns about half of the pushes round"});
  schema.add("rough_deg", &Self::rough_deg,
             {.unit = "deg",
              .max = 30,
              .help = "The most that the seed tilts each of 30 m, in place of slope and stairs"});
}

std::vector<BodyId> Walkway::build(World& world, std::uint64_t seed) const {
  constexpr double kTreadM = 3;
  constexpr double kDepthM = 2;
  constexpr int kStairs = 5;
  if (rough_deg > 0) {
    return lay_rough(rough_ground_m(rough_deg, seed), world, friction);
  }
  if (slope_deg == 0 && stair_m == 0) {
    return {add_floor(world, -kEndM / 4, kEndM, friction)};
  }
  std::vector<BodyId> slabs = {add_floor(world, -kEndM / 4, kTreadM, friction)};
  const Vec2 along = heading(radians(slope_deg));
  Vec2 from_m{kTreadM, 0};
  for (int stair = stair_m == 0 ? kStairs : 1; stair <= kStairs; ++stair) {
    const double length_m = stair == kStairs ? kEndM / along.x : kTreadM;
    from_m.y += stair_m;
    const Vec2 middle_m = from_m + (along * length_m + Vec2{along.y, -along.x} * kDepthM) / 2;
    slabs.push_back(world.add_body({.motion = Motion::fixed,
                                    .shape = Box{{length_m, kDepthM}},
                                    .state = {middle_m, radians(slope_deg)},
                                    .friction = friction}));
    from_m = from_m + along * length_m;
  }
  return slabs;
}

}  // namespace feelbench::robot
