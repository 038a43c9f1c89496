#include "stroke/camera.hpp"

#include <gtest/gtest.h>

#include <array>

#include "core/angle.hpp"
#include "feelbench/random.hpp"
#include "stroke/swept_surface.hpp"

namespace feelbench {
namespace {

constexpr Camera kCamera{1000, 0.5};

TEST(Camera, ARightAngleOfViewHasAFocalLengthOfHalfTheHeight) {
  EXPECT_NEAR(Camera::with_view(radians(90), 1).focal_px, 540, 1e-9);
}

TEST(Camera, AnOutlineReachesTheTangentsOfItsSphere) {
  const Sphere sphere{{{6, 8}, 10}, 2};
  const double off_axis_rad = radians(45);
  const double half_rad = std::asin(2 / std::sqrt(200.0));
  const Ellipse outline = kCamera.outline_of(sphere).value_or(Ellipse{});
  EXPECT_NEAR(length(outline.centre_px) + outline.longer_px,
              1000 * std::tan(off_axis_rad + half_rad), 1e-9);
  EXPECT_NEAR(length(outline.centre_px) - outline.longer_px,
              1000 * std::tan(off_axis_rad - half_rad), 1e-9);
  const Vec2 side_px = outline.centre_px + Vec2{-0.8, 0.6} * outline.shorter_px;
  EXPECT_NEAR(squared_distance(sphere.centre_m, {}, kCamera.point_at(side_px, 100)), 4, 1e-9);
}

TEST(Camera, TheGamesCircleIsTooSmallEvenOnTheAxis) {
  const Sphere sphere{{{}, 5}, 3};
  EXPECT_NEAR(kCamera.disc_of(sphere).value_or(Disc{}).radius_px, 600, 1e-9);
  EXPECT_NEAR(kCamera.outline_of(sphere).value_or(Ellipse{}).shorter_px, 750, 1e-9);
}

TEST(Camera, SeesOnlyThePartOfASphereBeyondItsNearPlane) {
  const auto touches = [](double x_px, const Sphere& sphere) {
    const std::array points = {Vec2{x_px, -5}, Vec2{x_px, 5}};
    EXPECT_EQ(SweptSurface(kCamera, points).cuts(sphere), kCamera.touches(points, sphere));
    return kCamera.touches(points, sphere);
  };
  const Sphere behind{{{}, -3}, 1};
  EXPECT_FALSE(kCamera.disc_of(behind));
  EXPECT_FALSE(touches(0, behind));
  // The near plane cuts this one in a circle of 0.3 m, or 600 px.
  const Sphere across{{{}, 0.1}, 0.5};
  EXPECT_FALSE(kCamera.outline_of(across));
  EXPECT_TRUE(touches(599, across));
  EXPECT_FALSE(touches(601, across));
}

TEST(SweptSurface, AgreesWithRaysTriedOneByOneAndWithTheOutline) {
  constexpr int kRays = 400;
  Random random(3, "spheres");
  int cut = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const auto any = [&](double most) { return random.between(-most, most); };
    const Sphere sphere{{{any(2), any(2)}, 1 + any(2.5)}, random.between(0.1, 1.5)};
    const std::array points = {Vec2{any(960), any(540)}, Vec2{any(960), any(540)}};
    double least_m2 = HUGE_VAL;
    for (int ray = 0; ray <= kRays; ++ray) {
      const Vec2 pixel_px = points[0] + (points[1] - points[0]) * ray / kRays;
      least_m2 =
          std::min(least_m2, squared_distance(sphere.centre_m, kCamera.point_at(pixel_px, 0.5),
                                              kCamera.point_at(pixel_px, 10)));
    }
    const bool cuts = SweptSurface(kCamera, points).cuts(sphere);
    EXPECT_EQ(kCamera.touches(points, sphere), cuts) << trial;
    if (std::abs(std::sqrt(least_m2) - sphere.radius_m) > 0.001) {
      EXPECT_EQ(cuts, std::sqrt(least_m2) < sphere.radius_m) << trial;
    }
    cut += cuts ? 1 : 0;
  }
  EXPECT_GT(cut, 100);
}

}  // namespace
}  // namespace feelbench
