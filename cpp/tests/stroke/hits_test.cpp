#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "feelbench/stroke.hpp"
#include "support/checks.hpp"
#include "support/each_target.hpp"

namespace feelbench {
namespace {

using Points = std::vector<Vec2>;
using Indices = std::vector<std::uint32_t>;

/// A walk that may stall, double back or jump, with up to three pieces' worth of points.
Points wander(Random& random, std::uint64_t most_points) {
  Points points = {{random.between(-900, 900), random.between(-500, 500)}};
  const double step_px = std::pow(10, random.between(-1, 2.5));
  const double waver_rad = std::pow(10, random.between(-2, 0.5));
  double way_rad = random.below(4) == 0 ? radians(90) : random.between(0, kTurnRad);
  for (std::uint64_t more = random.below(most_points); more > 0; --more) {
    const double length_px = random.below(8) == 0 ? 0 : step_px * random.unit();
    points.push_back(points.back() + heading(way_rad) * length_px);
    way_rad += waver_rad * random.between(-1, 1);
  }
  return points;
}

/// Most lie close to the stroke, where the answer is in doubt.
Circles circles_beside(const Points& points, std::uint64_t count, Random& random) {
  Circles circles;
  for (std::uint64_t i = 0; i < count; ++i) {
    const double radius_px = std::pow(10, random.between(-1, 2.3));
    const double away_px = (radius_px + 20 * random.unit()) * random.between(0, 2);
    circles.add(
        points[random.below(points.size())] + heading(random.between(0, kTurnRad)) * away_px,
        radius_px);
  }
  return circles;
}

bool in_quadrangle(Vec2 from, Vec2 to, Vec2 centre, double reach_px, bool upright) {
  if (upright) {
    for (Vec2* point : {&from, &to, &centre}) {
      *point = {point->y, -point->x};
    }
  }
  return centre.x > std::min(from.x, to.x) && centre.x < std::max(from.x, to.x) &&
         std::abs(centre.y - from.y) <= reach_px;
}

/// By the perpendicular or an end, with square roots, as the kernel does not.
double plain_distance_px(const Points& points, Vec2 centre) {
  double least_px = length(centre - points[0]);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec2 way = points[i] - points[i - 1];
    least_px = std::min(least_px, length(centre - points[i]));
    if (dot(centre - points[i - 1], way) > 0 && dot(centre - points[i], way) < 0) {
      least_px = std::min(least_px, std::abs(cross(way, centre - points[i])) / length(way));
    }
  }
  return least_px;
}

Indices exact_of(const Points& points, const Circles& circles) {
  Indices hits = {99};
  exact_hits(points, circles, hits);
  return hits;
}

Circles circles_of(const std::vector<std::pair<Vec2, double>>& discs) {
  Circles circles;
  for (const auto& [centre_px, radius_px] : discs) {
    circles.add(centre_px, radius_px);
  }
  return circles;
}

class HitsOnEachTarget : public TargetTest {};
ON_EACH_TARGET(HitsOnEachTarget);

TEST_P(HitsOnEachTarget, ExactAgreesWithPlainDistances) {
  Random random(1, "strokes");
  for (int trial = 0; trial < 150; ++trial) {
    const Points points = wander(random, trial % 3 == 0 ? 140 : 36);
    const Circles circles = circles_beside(points, trial == 1 ? 4200 : trial, random);
    Indices expected;
    for (std::uint32_t i = 0; i < circles.size(); ++i) {
      if (plain_distance_px(points, circles.centre_px(i)) <= circles.radius_px(i)) {
        expected.push_back(i);
      }
    }
    ASSERT_EQ(exact_of(points, circles), expected) << "trial " << trial;
  }
}

TEST_P(HitsOnEachTarget, QuadrangulationAgreesWithTheGamesRule) {
  Random random(2, "strokes");
  for (int trial = 0; trial < 150; ++trial) {
    const Points points = wander(random, trial % 3 == 0 ? 140 : 36);
    const Circles circles = circles_beside(points, trial, random);
    const Quadrangulation options{trial % 2 == 0, 10.0 * (trial % 5)};
    Indices expected;
    for (std::uint32_t i = 0; i < circles.size(); ++i) {
      const auto holds = [&](Vec2 from, Vec2 to) {
        return in_quadrangle(from, to, circles.centre_px(i),
                             circles.radius_px(i) + options.padding_px, options.upright);
      };
      if (std::ranges::adjacent_find(points, holds) != points.end()) {
        expected.push_back(i);
      }
    }
    Indices hits;
    quadrangulation_hits(points, circles, options, hits);
    ASSERT_EQ(hits, expected) << "trial " << trial;
  }
}

TEST_P(HitsOnEachTarget, ATouchCountsAndSoDoesASinglePoint) {
  const Circles circles = circles_of({{{5, 3}, 3}, {{13, 4}, 5}, {{5, 0}, 0}, {{5, 3.001}, 3}});
  EXPECT_EQ(exact_of({{0, 0}, {10, 0}}, circles), (Indices{0, 1, 2}));
  EXPECT_EQ(exact_of({{10, 0}}, circles), Indices{1});
  EXPECT_EQ(exact_of({{10, 0}, {10, 0}, {10, 0}}, circles), Indices{1});
  EXPECT_EQ(exact_of({}, circles), Indices{});
}

TEST_P(HitsOnEachTarget, CirclesThatWereClearedAreNotHit) {
  Circles circles = circles_of({{{0, 0}, 1}, {{0, 0}, 1}, {{0, 0}, 1}});
  circles.clear();
  circles.add({0, 0}, 1);
  EXPECT_EQ(exact_of({{0, 0}}, circles), Indices{0});
}

TEST(Quadrangulation, HasNoEndCapsAndMissesACentreLevelWithAPoint) {
  const Circles circles =
      circles_of({{{-1, 0}, 30}, {{50, 0}, 30}, {{25, 49}, 30}, {{25, 51}, 30}});
  Indices hits;
  quadrangulation_hits(Points{{0, 0}, {50, 0}, {100, 0}}, circles, {}, hits);
  EXPECT_EQ(hits, Indices{2});
}

}  // namespace
}  // namespace feelbench
