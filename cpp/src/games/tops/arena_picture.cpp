#include "games/tops/arena_picture.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench {

void draw_terrain(const Sampler& terrain, Canvas& canvas) {
  constexpr int kRows = 108;
  constexpr int kColumns = 192;
  constexpr Vec2 kToLight{-0.45, 0.45};
  constexpr double kLightHeight = 0.77;
  const double cell_m = canvas.height / kRows;
  Canvas::Picture picture{canvas.centre, Vec2{kColumns, kRows} * cell_m, kColumns};
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Vec2 cells{column + 0.5 - kColumns / 2.0, kRows / 2.0 - row - 0.5};
      const auto [height_m, slope, hole] = terrain.at(canvas.centre + cells * cell_m);
      const double lit = (kLightHeight - dot(slope, kToLight)) / std::sqrt(1 + dot(slope, slope));
      const auto grey = static_cast<Colour>(std::lerp(70, 250, std::clamp(lit, 0.0, 1.0)));
      picture.pixels.push_back(hole ? Canvas::kInk : grey * 0x010101);
    }
  }
  canvas.marks.emplace_back(std::move(picture));
}

void draw_top(const TopState& top, double radius_m, Colour colour, Canvas& canvas) {
  if (!top.grounded) {
    canvas.marks.emplace_back(
        Canvas::Dot{top.position_m + Vec2{0.4, -0.4} * radius_m, radius_m, Canvas::kScenery});
  }
  canvas.marks.emplace_back(Canvas::Dot{top.position_m, radius_m, colour});
}

}  // namespace feelbench
