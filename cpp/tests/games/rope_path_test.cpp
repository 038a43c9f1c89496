#include "controllers/rope_path.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "support/checks.hpp"

namespace feelbench::robot {
namespace {

Solid square_at(Vec2 low_m) {
  return {{low_m, low_m + Vec2{1, 0}, low_m + Vec2{1, 1}, low_m + Vec2{0, 1}}};
}

/// Spiky and concave, and within 1 m of its middle.
Solid star_at(Vec2 middle_m, Random& random) {
  Solid star;
  const auto corners = static_cast<int>(4 + random.below(8));
  for (int i = 0; i < corners; ++i) {
    const double angle_rad = kTurnRad * (i + random.between(0, 0.8)) / corners;
    star.corners_m.push_back(middle_m + heading(angle_rad) * random.between(0.05, 1));
  }
  return star;
}

double deepest_m(std::span<const Solid> solids, std::span<const Vec2> points_m) {
  double depth_m = 0;
  for (std::size_t i = 1; i < points_m.size(); ++i) {
    for (const Solid& solid : solids) {
      depth_m = std::max(depth_m, solid.depth_m(points_m[i - 1], points_m[i]));
    }
  }
  return depth_m;
}

TEST(Solids, MeasureHowDeepALineRunsInside) {
  const Solid square = square_at({});
  EXPECT_NEAR(square.depth_m({-3, 0.2}, {7, 0.2}), 0.2, 1e-12);
  EXPECT_NEAR(square.depth_m({0, 0}, {1, 1}), 0.5, 1e-12);
  EXPECT_EQ(square.depth_m({-3, 0}, {7, 0}), 0);
  EXPECT_EQ(square.depth_m({-3, 0.2}, {-1, 0.2}), 0);
}

TEST(Solids, AreCutIntoTrianglesThatLieInsideAndCoverThem) {
  Random random(0, "stars");
  for (int i = 0; i < 200; ++i) {
    const Solid star = star_at({}, random);
    ASSERT_FALSE(self_crossing(star.corners_m));
    double covered_m2 = 0;
    for (const Triangle& triangle : star.triangles()) {
      covered_m2 += signed_area_m2(triangle);
      EXPECT_TRUE(star.contains((triangle[0] + triangle[1] + triangle[2]) / 3));
    }
    EXPECT_NEAR(covered_m2, signed_area_m2(star.corners_m), 1e-12);
  }
}

TEST(RopePaths, TakeCornersInTheOrderMetWithinOneMove) {
  const std::array solids = {square_at({2, -2})};
  RopePath path(solids, {0, -1.5}, {0, 9});
  path.move(RopePath::kPlayer, {20, 9});
  EXPECT_EQ(path.move(RopePath::kPlayer, {1, -20}), 3);
  EXPECT_THAT(path.points_m(), testing::ElementsAre(Vec2{0, -1.5}, Vec2{2, -1}, Vec2{3, -1},
                                                    Vec2{3, -2}, Vec2{1, -20}));
  EXPECT_NEAR(path.length_m(), std::hypot(2, 0.5) + 2 + std::hypot(2, 18), 1e-12);
}

TEST(RopePaths, GainAPerimeterForEachTurnOfEitherEndAndUnwindToNoBend) {
  const std::array solids = {square_at({})};
  const std::array<Vec2, 4> round_m = {{{4, -3}, {4, 4}, {-3, 4}, {-3, -3}}};
  for (const RopePath::End end : {RopePath::kHook, RopePath::kPlayer}) {
    RopePath path(solids, round_m[3], round_m[3]);
    std::vector<double> lengths_m;
    for (int i = 0; i < 400; ++i) {
      path.move(end, round_m.at(i % 4));
      lengths_m.push_back(path.length_m());
    }
    EXPECT_NEAR(lengths_m[399] - lengths_m[7], 98 * 4, 1e-9);
    for (int i = 398; i >= -1; --i) {
      path.move(end, round_m.at((i + 4) % 4));
    }
    EXPECT_EQ(path.bends(), 0);
  }
}

/// The ends leap about among the solids, and then go back the way that they came.
struct Tangle {
  double depth_m = 0;
  std::size_t most_bends = 0;
  std::size_t bends_left = 0;
};

Tangle tangle(int seed, Wrapping wrapping) {
  Random random(seed, "tangle");
  // Squares on a grid, with ends on its half metres, put many corners exactly in line.
  const bool is_tiled = seed % 2 == 0;
  std::vector<Solid> solids;
  for (const double x_m : {-3.0, 0.0, 3.0}) {
    for (const double y_m : {-3.0, 0.0, 3.0}) {
      solids.push_back(is_tiled ? square_at({x_m, y_m}) : star_at({x_m, y_m}, random));
    }
  }
  RopePath path(solids, {-6, -6}, {-6, 6});
  path.wrapping = wrapping;
  std::vector<std::pair<RopePath::End, Vec2>> way_back;
  Tangle found;
  while (way_back.size() < 40) {
    const auto end = static_cast<RopePath::End>(random.below(2));
    const auto spot_m = [&] { return std::round(random.between(-14, 14)) / 2; };
    const Vec2 to_m{spot_m(), spot_m()};
    const auto is_in_the_way = [&](const Solid& solid) {
      return solid.depth_m(path.end_m(end), to_m) > 0 ||
             std::ranges::any_of(solid.corners_m, [&](Vec2 corner_m) {
               const Vec2 from_m = path.end_m(end);
               const double share = nearest_share(from_m, to_m, corner_m);
               return length(from_m + (to_m - from_m) * share - corner_m) < 0.01;
             });
    };
    if (to_m != path.end_m(end) && std::ranges::none_of(solids, is_in_the_way) &&
        std::ranges::none_of(solids, [&](const Solid& it) { return it.distance_m(to_m) < 0.01; })) {
      way_back.emplace_back(end, path.end_m(end));
      path.move(end, to_m);
      found.depth_m = std::max(found.depth_m, deepest_m(solids, path.points_m()));
      found.most_bends = std::max(found.most_bends, path.bends());
    }
  }
  for (; !way_back.empty(); way_back.pop_back()) {
    path.move(way_back.back().first, way_back.back().second);
  }
  found.bends_left = path.bends();
  return found;
}

TEST(RopePaths, NeverEnterASolidAndComeUndoneWhenTheEndsGoBack) {
  std::size_t most_bends = 0;
  for (int seed = 0; seed < 300; ++seed) {
    const Tangle found = tangle(seed, Wrapping::swept);
    ASSERT_LT(found.depth_m, 1e-9) << seed;
    ASSERT_EQ(found.bends_left, 0) << seed;
    most_bends = std::max(most_bends, found.most_bends);
  }
  EXPECT_GT(most_bends, 20);
}

TEST(RopePaths, FollowSolidsThatMoveAndTurnAndComeUndoneWhenThoseGoBack) {
  constexpr int kSteps = 120;
  constexpr std::array<std::size_t, 4> kAll = {0, 1, 2, 3};
  std::size_t most_bends = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed, "drift");
    std::vector<Solid> stars;
    std::vector<std::array<double, 2>> rates;
    for (std::size_t i = 0; i < kAll.size(); ++i) {
      stars.push_back(star_at({}, random));
      rates.push_back({random.between(-0.12, 0.12), random.between(-0.2, 0.2)});
    }
    // Each goes round the hook in an orbit of its own, and so winds the rope.
    std::vector<Solid> solids = stars;
    const auto place = [&](int step) {
      for (const std::size_t i : kAll) {
        const auto [orbit_rad, spin_rad] = rates[i];
        const Vec2 middle_m = heading(2 + orbit_rad * step) * (2.5 * static_cast<double>(i + 1));
        std::ranges::transform(
            stars[i].corners_m, solids[i].corners_m.begin(),
            [&, turn_rad = spin_rad * step](Vec2 it) { return middle_m + rotated(it, turn_rad); });
      }
    };
    place(0);
    RopePath path(solids, {}, {20, 0});
    for (int step = 1; step <= 2 * kSteps; ++step) {
      place(std::min(step, 2 * kSteps - step));
      path.follow(kAll, {});
      ASSERT_LT(deepest_m(solids, path.points_m()), 1e-7) << seed << " " << step;
      ASSERT_NEAR(path.length_m(), length_along(path.points_m()), 1e-9);
      most_bends = std::max(most_bends, path.bends());
    }
    ASSERT_EQ(path.bends(), 0) << seed;
  }
  EXPECT_GT(most_bends, 10);
}

TEST(RopePaths, GoWrongWithoutTimeOrderOrWithoutSweeps) {
  for (const Wrapping wrapping : {Wrapping::unordered, Wrapping::sampled}) {
    int faults = 0;
    for (int seed = 0; seed < 20; ++seed) {
      const Tangle found = tangle(seed, wrapping);
      faults += found.depth_m > 0.01 || found.bends_left > 0 ? 1 : 0;
    }
    EXPECT_GT(faults, 10);
  }
}

}  // namespace
}  // namespace feelbench::robot
