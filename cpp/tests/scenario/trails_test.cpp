#include "scenario/trails.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cmath>

namespace feelbench {
namespace {

/// After following a ball that bounces to 1.25 m once a second.
Canvas after_bouncing(double until_s, double trail_s) {
  Trails trails;
  for (int frame = 0; frame <= 100 * until_s; ++frame) {
    const double in_air_s = (frame % 100) / 100.0;
    const Vec2 ball{frame / 100.0, 5 * in_air_s * (1 - in_air_s)};
    trails.follow(std::array{Tracer{ball, Canvas::kPlayer, trail_s, true}}, frame / 100.0);
  }
  Canvas canvas{.marks = {Canvas::Fill{{}, Canvas::kScenery}, Canvas::Dot{{}, 1, Canvas::kPlayer}}};
  trails.draw(canvas);
  return canvas;
}

TEST(Trail, LiesOverTheSceneryAndUnderThePlayerAndKeepsOnlyItsTime) {
  const Canvas canvas = after_bouncing(3, 0.205);
  ASSERT_EQ(canvas.marks.size(), 3);
  const std::vector<Vec2>& points = std::get<Canvas::Line>(canvas.marks[1]).points;
  EXPECT_DOUBLE_EQ(points.front().x, 2.8);
  EXPECT_DOUBLE_EQ(points.back().x, 3);
}

TEST(Trail, LabelsEachApexWithItsRise) {
  std::vector<double> labels_x;
  for (const Canvas::Mark& mark : after_bouncing(2, 10).marks) {
    if (const auto* label = std::get_if<Canvas::Label>(&mark)) {
      EXPECT_EQ(label->text, "1.25 m");
      labels_x.push_back(label->centre.x);
    }
  }
  EXPECT_THAT(labels_x, testing::ElementsAre(0.5, 1.5));
}

TEST(Trail, KeepsALabelOffThePlayerThatIsStillBesideIt) {
  const auto is_label = [](const auto& it) { return std::holds_alternative<Canvas::Label>(it); };
  EXPECT_EQ(std::ranges::count_if(after_bouncing(1.7, 10).marks, is_label), 1);
}

}  // namespace
}  // namespace feelbench
