#include "games/robot/cave_picture.hpp"

#include <cmath>

#include "scenario/trails.hpp"

namespace feelbench::robot {
namespace {

constexpr Colour kBelt = 0x009e73;
constexpr Colour kFaint = 0xcfcabd;

Colour colour_of(Motion motion) {
  constexpr Colour kLoose = 0xc9a66b;
  constexpr Colour kPlatform = 0x7b6fa8;
  if (motion == Motion::fixed) {
    return Canvas::kScenery;
  }
  return motion == Motion::dynamic ? kLoose : kPlatform;
}

/// Teeth that point the way it runs, and move with it.
void draw_belt(Vec2 from_m, Vec2 to_m, double speed_m_s, double now_s, Canvas& canvas) {
  constexpr double kPitchM = 0.8;
  constexpr double kToothM = 0.14;
  const double length_m = length(to_m - from_m);
  const Vec2 along = (to_m - from_m) / length_m;
  const Vec2 across_m = Vec2{-along.y, along.x} * kToothM;
  const Vec2 point_m = along * std::copysign(2 * kToothM, speed_m_s);
  canvas.marks.emplace_back(Canvas::Line{{from_m, to_m}, kBelt, 2});
  const double first_m = speed_m_s * now_s - kPitchM * std::floor(speed_m_s * now_s / kPitchM);
  for (int tooth = 0; first_m + kPitchM * tooth < length_m - 2 * kToothM; ++tooth) {
    const Vec2 at_m = from_m + along * (first_m + kPitchM * tooth);
    canvas.marks.emplace_back(
        Canvas::Fill{{at_m - across_m, at_m + point_m, at_m + across_m}, kBelt});
  }
}

}  // namespace

void draw_rocks(const Rocks& rocks, double now_s, Canvas& canvas) {
  for (const std::size_t index : rocks.moving()) {
    const Rock& rock = rocks.rock(index);
    const Vec2 start_m = rock.body().state.position_m;
    if (rock.hung_from_m) {
      canvas.marks.emplace_back(
          Canvas::Line{{*rock.hung_from_m, rocks.state(index).position_m}, kFaint, 2});
    } else if (rock.mass_kg == 0) {
      canvas.marks.emplace_back(Canvas::Line{{start_m, start_m + rock.travel_m}, kFaint, 4});
    }
  }
  const Vec2 half_m{2 * canvas.height, canvas.height};
  for (std::size_t index = 0; index < rocks.size(); ++index) {
    if (!rocks.bounds(index).meets({canvas.centre - half_m, canvas.centre + half_m})) {
      continue;
    }
    const Solid& solid = rocks.solids()[index];
    canvas.marks.emplace_back(Canvas::Fill{solid.corners_m, colour_of(rocks.rock(index).motion())});
    for (std::size_t edge = 0; edge < solid.corners_m.size(); ++edge) {
      if (solid.belt_m_s[edge] != 0) {
        draw_belt(solid.corner_m(edge), solid.corner_m(edge + 1), solid.belt_m_s[edge], now_s,
                  canvas);
      }
    }
  }
}

void draw_grappler(Vec2 shown_m, Vec2 aim, const Hook& hook, const Rocks& rocks, double range_m,
                   Canvas& canvas) {
  constexpr double kDotsApartM = 0.6;
  constexpr double kHookM = 0.14;
  if (const RopePath* path = hook.path()) {
    std::vector<Vec2> points_m = path->points_m();
    points_m.back() = shown_m;
    const Colour colour = hook.tension_n() > 0 ? Canvas::kInk : Canvas::kScenery;
    canvas.marks.emplace_back(Canvas::Line{points_m, colour, 2});
    canvas.marks.emplace_back(Canvas::Dot{points_m.front(), kHookM, Canvas::kRival});
  } else {
    const auto hit = rocks.first_hit(shown_m, shown_m + aim * range_m);
    const double clear_m = hit ? hit->share * range_m : range_m;
    for (int dot = 2; dot * kDotsApartM < clear_m; ++dot) {
      canvas.marks.emplace_back(
          Canvas::Dot{shown_m + aim * (dot * kDotsApartM), 0.05,
                      mixed(Canvas::kRival, Canvas::kPaper, hit ? 0.3 : 0.7)});
    }
  }
  canvas.add_shape(Box{Cave::kPlayerM}, {shown_m}, Canvas::kPlayer);
  for (const Vec2 eye_m : {Vec2{-0.15, 0.22}, Vec2{0.15, 0.22}}) {
    canvas.marks.emplace_back(Canvas::Dot{shown_m + eye_m + aim * 0.05, 0.12, 0xffffff});
    canvas.marks.emplace_back(Canvas::Dot{shown_m + eye_m + aim * 0.1, 0.06});
  }
  canvas.seats.push_back(shown_m);
}

}  // namespace feelbench::robot
