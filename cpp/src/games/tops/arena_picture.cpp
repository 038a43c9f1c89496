#include "games/tops/arena_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "core/vec3.hpp"
#include "scenario/trails.hpp"

namespace feelbench::tops {
namespace {

Colour colour_at(Vec2 point_m, const Ground& ground, std::span<const PointLight> lights) {
  constexpr Vec3 kToSun{{-0.5, 0.5}, 0.707};
  constexpr Colour kShade = 0x3a4048;
  constexpr Colour kLowGround = 0xc3cbc4;
  constexpr Colour kHighGround = 0xfffdf4;
  constexpr Colour kGlow = 0xffc21a;
  constexpr double kHighM = 2;
  const Vec3 normal = Vec3{-ground.slope, 1} * (1 / std::sqrt(1 + dot(ground.slope, ground.slope)));
  const Colour lit = mixed(kShade, mixed(kLowGround, kHighGround, ground.height_m / kHighM),
                           dot(normal, kToSun) / 0.85);
  double glow = 0;
  for (const auto& [position_m, z_m, strength] : lights) {
    const Vec3 to_light_m{position_m - point_m, z_m - ground.height_m};
    const double squared_m2 = dot(to_light_m, to_light_m) + 1e-6;
    glow +=
        strength * std::max(0.0, dot(normal, to_light_m)) / (squared_m2 * std::sqrt(squared_m2));
  }
  return glow > 0 ? mixed(lit, kGlow, glow) : lit;
}

}  // namespace

void draw_terrain(const Sampler& terrain, Canvas& canvas, std::span<const PointLight> lights) {
  constexpr int kRows = 162;
  constexpr int kColumns = 288;
  const double cell_m = canvas.height / kRows;
  Canvas::Picture picture{canvas.centre, Vec2{kColumns, kRows} * cell_m, kColumns};
  picture.pixels.reserve(std::size_t{kRows} * kColumns);
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Vec2 cells{column + 0.5 - kColumns / 2.0, kRows / 2.0 - row - 0.5};
      const Vec2 point_m = canvas.centre + cells * cell_m;
      const Ground ground = terrain.at(point_m);
      picture.pixels.push_back(ground.hole ? Canvas::kInk : colour_at(point_m, ground, lights));
    }
  }
  canvas.marks.emplace_back(std::move(picture));
}

double draw_top(const TopState& top, double radius_m, Colour colour, Canvas& canvas) {
  constexpr double kGrowthPerM = 0.2;
  constexpr Colour kShadow = 0x555b63;
  const Vec2 to_shadow_m = Vec2{1, -1} * (radius_m * (top.grounded ? 0.15 : 0.7));
  const double drawn_m = radius_m * std::clamp(1 + kGrowthPerM * top.z_m, 0.5, 2.0);
  canvas.marks.emplace_back(Canvas::Dot{top.position_m + to_shadow_m, radius_m, kShadow});
  canvas.marks.emplace_back(Canvas::Dot{top.position_m, drawn_m, colour});
  return drawn_m;
}

void draw_section(const Sampler& terrain, Vec2 from_m, Vec2 to_m, const TopState& top,
                  double radius_m, double highest_m, Canvas& canvas) {
  constexpr int kColumns = 120;
  const Vec2 size = Vec2{0.68, 0.4} * canvas.height;
  const Vec2 corner = canvas.centre + Vec2{0.18, 0.07} * canvas.height;
  const double span_m = length(to_m - from_m);
  const double scale = size.x / span_m;
  const double floor = size.y / 8;
  const auto at = [&](double along_m, double z_m) {
    return corner + Vec2{std::clamp(along_m * scale, 0.0, size.x),
                         std::clamp(floor + z_m * scale, 0.0, size.y)};
  };
  std::vector<Vec2> frame = {corner, corner + Vec2{size.x, 0}, corner + size,
                             corner + Vec2{0, size.y}};
  canvas.marks.emplace_back(Canvas::Fill{frame, Canvas::kPaper});
  const auto ground_at = [&](double share) {
    const Ground ground = terrain.at(from_m + (to_m - from_m) * share);
    return at(share * span_m, ground.hole ? -span_m : ground.height_m);
  };
  for (int column = 0; column < kColumns; ++column) {
    // Each reaches over the next, so that no seam shows.
    const Vec2 left = ground_at(static_cast<double>(column) / kColumns);
    const Vec2 right = ground_at(std::min(1.0, (column + 1.5) / kColumns));
    canvas.marks.emplace_back(
        Canvas::Fill{{{left.x, corner.y}, {right.x, corner.y}, right, left}, Canvas::kScenery});
  }
  const Vec2 tip = at(dot(top.position_m - from_m, to_m - from_m) / span_m, top.z_m);
  const Vec2 rim = Vec2{radius_m, radius_m} * scale;
  canvas.marks.emplace_back(
      Canvas::Line{{at(0, highest_m), at(span_m, highest_m)}, Canvas::kRival, 1});
  canvas.marks.emplace_back(
      Canvas::Fill{{tip, tip + rim, tip + Vec2{-rim.x, rim.y}}, Canvas::kPlayer});
  frame.push_back(corner);
  canvas.marks.emplace_back(Canvas::Line{std::move(frame), Canvas::kInk, 1});
  canvas.marks.emplace_back(
      Canvas::Label{corner + Vec2{size.x / 2, size.y * 0.92},
                    fmt::format("from the side: {:.2f} m up, best {:.2f}", top.z_m, highest_m)});
}

void draw_gauge(Vec2 centre_m, double radius_m, double share, Canvas& canvas) {
  constexpr int kParts = 24;
  Canvas::Line arc;
  for (int part = 0; part <= kParts; ++part) {
    const double angle_rad = kTurnRad * (0.25 - share * part / kParts);
    arc.points.push_back(centre_m + heading(angle_rad) * radius_m);
  }
  canvas.marks.emplace_back(std::move(arc));
}

}  // namespace feelbench::tops
