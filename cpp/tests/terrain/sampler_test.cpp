#include "terrain/sampler.hpp"

#include <algorithm>
#include <numbers>

#include "core/tree.hpp"
#include "feelbench/random.hpp"
#include "support/checks.hpp"
#include "terrain/arena_tree.hpp"
#include "terrain/compose.hpp"
#include "terrain/relief.hpp"

namespace feelbench {
namespace {

using testing::HasSubstr;

SamplerPtr arena(std::string_view text, const SamplerPtr& image = nullptr) {
  return read_arena(canonical_tree("arena", text), image);
}

SamplerPtr relief_of(const Heightmap& map, MapPlacement placement, bool zero_is_hole = true) {
  const Normals normals = normals_of(map, placement.normal_options(NormalMethod::central));
  return make_relief(std::make_shared<Heightmap>(map), std::make_shared<Normals>(normals),
                     placement, zero_is_hole);
}

std::vector<SamplerPtr> every_shape() {
  std::vector<SamplerPtr> shapes;
  for (const char* text :
       {"bowl", "dome", "bumps", "ramp", "wall", R"({"bowl": {"power": 1.5, "height_m": -1}})",
        R"({"bumps": {"count": 3, "profile": "gaussian"}})",
        R"({"ramp": {"direction_deg": 200, "width_m": 5, "height_m": -2}})",
        R"({"wall": {"radius_m": 3}})", R"({"add": ["bowl", "bumps", "hole"]})",
        R"({"min": ["bowl", "dome"]})",
        R"({"move": {"x_m": 1, "z_m": 2, "max": ["bowl", "wall"]}})",
        R"({"scale": {"x": 2, "y": 0.5, "z": -3, "add": ["dome", "ramp"]}})"}) {
    shapes.push_back(arena(text));
  }
  return shapes;
}

Vec2 anywhere(Random& random) { return {random.between(-9, 9), random.between(-9, 9)}; }

TEST(Shapes, HaveTheHeightsOfTheirFormulas) {
  EXPECT_NEAR(arena("bowl")->at({3.6, 0}).height_m, 2.0 / 8, 1e-12);
  EXPECT_NEAR(arena("bowl")->at({0, 50}).height_m, 2, 1e-12);
  EXPECT_NEAR(arena("dome")->at({0, -4}).height_m, 1, 1e-12);
  EXPECT_NEAR(arena("bumps")->at({0.32, 4}).height_m, 0.4 * 7 / 8, 1e-12);
  EXPECT_NEAR(arena("ramp")->at({1.5, 0.9}).height_m, 0.375, 1e-12);
  EXPECT_EQ(arena("ramp")->at({1.5, 1.1}).height_m, 0);
  EXPECT_NEAR(arena("wall")->at({77, 0.25}).height_m, 0.5, 1e-12);
  const SamplerPtr placed =
      arena(R"({"move": {"x_m": 9, "z_m": 1, "scale": {"x": 2, "z": 3, "dome": {}}}})");
  EXPECT_NEAR(placed->at({17, 0}).height_m, 4, 1e-12);
}

TEST(Shapes, HaveTheGradientsOfTheirHeights) {
  constexpr double kStepM = 1e-7;
  Random random(1, "points");
  for (const SamplerPtr& shape : every_shape()) {
    for (int i = 0; i < 500; ++i) {
      const Vec2 at_m = anywhere(random);
      const Vec2 step_m = rotated({kStepM, 0}, random.between(0, 7));
      const double rise_m = shape->at(at_m + step_m).height_m - shape->at(at_m - step_m).height_m;
      ASSERT_NEAR(dot(shape->at(at_m).slope, step_m) / kStepM, rise_m / (2 * kStepM), 1e-4);
    }
  }
}

TEST(Shapes, GiveAPatchTheSlopesOfItsPoints) {
  Random random(1, "patches");
  for (const SamplerPtr& shape : every_shape()) {
    for (int i = 0; i < 300; ++i) {
      const Vec2 middle_m = anywhere(random);
      Patch points_m;
      std::ranges::generate(points_m, [&] { return middle_m + anywhere(random) / 10; });
      const Patch slopes = shape->slopes_at(points_m);
      for (std::size_t point = 0; point < slopes.size(); ++point) {
        ASSERT_TRUE(slopes[point] == shape->at(points_m[point]).slope);
      }
    }
  }
}

TEST(Shapes, AHoleIsAMaskThatEveryCombinationKeeps) {
  const SamplerPtr holed = arena(R"({"add": ["dome", {"move": {"x_m": 2, "hole": {}}}]})");
  EXPECT_TRUE(holed->at({2.9, 0}).hole);
  EXPECT_FALSE(holed->at({0.9, 0}).hole);
  EXPECT_EQ(holed->at({2, 0}).height_m, arena("dome")->at({2, 0}).height_m);
  EXPECT_TRUE(arena(R"({"max": ["dome", "hole"]})")->at({}).hole);
}

TEST(Samplers, NeverRuleOutAHoleThatIsThere) {
  const SamplerPtr terrain = bounded(
      arena(R"({"add": ["bumps", {"move": {"x_m": 2, "scale": {"x": 3, "y": 0.4, "hole": {}}}}]})"),
      14);
  Random random(3, "holes");
  int ruled_out = 0;
  for (int i = 0; i < 5000; ++i) {
    const Vec2 middle_m = anywhere(random);
    const bool may = terrain->may_have_hole(middle_m, 0.9);
    ASSERT_TRUE(may || !terrain->at(middle_m + anywhere(random) / 10).hole);
    ruled_out += may ? 0 : 1;
  }
  EXPECT_GT(ruled_out, 500);
}

TEST(Samplers, BoundEverySegmentAndFindWhatASearchByTinyStepsFinds) {
  Random random(2, "segments");
  std::vector<float> rubble(13UL * 9);
  std::ranges::generate(rubble, [&] { return random.unit(); });
  std::vector<SamplerPtr> samplers = every_shape();
  samplers.push_back(relief_of({{13, 9}, rubble}, {1.1, 2}));
  for (const SamplerPtr& terrain : samplers) {
    for (int i = 0; i < 30; ++i) {
      const Path path{anywhere(random),
                      rotated({1, 0}, i < 4 ? i * std::numbers::pi / 2 : random.between(0, 7))};
      const double level_m = terrain->at(path.start_m).height_m + 0.2;
      const HeightRange range = terrain->range(path.start_m, path.at(6));
      const double found_m = first_above(*terrain, path, 0, 6, level_m).value_or(99);
      for (int step = 0; step < 1000; ++step) {
        const double height_m = terrain->at(path.at(step * 0.006)).height_m;
        ASSERT_TRUE(height_m >= range.low_m - 1e-9 && height_m <= range.high_m + 1e-9);
        ASSERT_TRUE(height_m <= level_m || step * 0.006 >= found_m - kPathResolutionM);
      }
      ASSERT_TRUE(found_m == 99 || terrain->at(path.at(found_m)).height_m > level_m);
    }
  }
}

TEST(Images, LieCentredWithRowZeroAtTheTop) {
  const Heightmap map{{3, 2}, std::vector<std::uint8_t>{51, 102, 153, 0, 51, 102}};
  const SamplerPtr image = relief_of(map, {.spacing_m = 2, .height_m = 5});
  EXPECT_NEAR(image->at({2, 1}).height_m, 3, 1e-9);
  EXPECT_NEAR(image->at({1, 0}).height_m, 2, 1e-9);
  EXPECT_NEAR(length(image->at({1, 0}).slope - Vec2{0.5, 0.5}), 0, 1e-6);
  EXPECT_TRUE(image->at({-1.1, -0.1}).hole);
  EXPECT_FALSE(image->at({-0.9, -0.1}).hole);
  EXPECT_FALSE(relief_of(map, {2, 5}, false)->at({-2, -1}).hole);
  EXPECT_FALSE(image->at({2.9, 1.9}).hole);
  EXPECT_TRUE(image->at({2.9, 2.1}).hole);
  EXPECT_NEAR(arena(R"({"add": ["heightmap", "dome"]})", image)->at({}).height_m, 3.5, 1e-9);
  EXPECT_THAT(refusal([&] { arena("dome", image); }), HasSubstr("leaves out the heightmap"));
}

TEST(Arenas, AMistakeIsNamedWithItsPlace) {
  const auto refused = [](const char* text) { return refusal([&] { arena(text); }); };
  EXPECT_THAT(refused("bowel"), HasSubstr("'bowl'"));
  EXPECT_THAT(refused(R"({"add": ["bowl", {"move": {"dome": {"radius": 1}}}]})"),
              testing::AllOf(HasSubstr("arena.add[1].move.dome: "), HasSubstr("radius_m")));
  EXPECT_THAT(refused(R"({"dome": {"radius_m": 0}})"), HasSubstr("from 0.001"));
  EXPECT_THAT(refused(R"({"dome": {"radius_m": [1]}})"), HasSubstr("single value"));
  EXPECT_THAT(refused(R"({"dome": {}, "bowl": {}})"), HasSubstr("under add"));
  EXPECT_THAT(refused(R"({"dome": 3})"), HasSubstr("in a table"));
  EXPECT_THAT(refused(R"({"add": []})"), HasSubstr("one shape or more"));
  EXPECT_THAT(refused(R"({"move": {"x_m": 1}})"), HasSubstr("takes one shape"));
  EXPECT_THAT(refused("heightmap"), HasSubstr("heightmap parameter"));
}

}  // namespace
}  // namespace feelbench
