#include "games/sword/sword_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"
#include "scenario/trails.hpp"

namespace feelbench::sword {
namespace {

void draw_bar(const Bar& bar, Colour colour, Canvas& canvas) {
  const std::array corners_m = bar.corners_m();
  canvas.marks.emplace_back(Canvas::Fill{{corners_m.begin(), corners_m.end()}, colour});
}

/// Its eyes follow the rival, and are crossed out while it is stunned.
void draw_face(const Bar& body, Vec2 rival_m, bool is_stunned, Canvas& canvas) {
  const double unit_m = std::min(body.half_m.x, body.half_m.y);
  const double facing = rival_m.x < body.middle_m.x ? -1 : 1;
  const Vec2 face_m = body.middle_m + Vec2{facing * 0.3 * unit_m, body.half_m.y - 0.85 * unit_m};
  const Vec2 gaze = (rival_m - body.middle_m) / std::max(1e-3, length(rival_m - body.middle_m));
  for (const double side : {-1.0, 1.0}) {
    const Vec2 eye_m = face_m + Vec2{side * 0.3 * unit_m, 0};
    if (is_stunned) {
      for (const Vec2 arm_m : {Vec2{1, 1} * (0.16 * unit_m), Vec2{1, -1} * (0.16 * unit_m)}) {
        canvas.marks.emplace_back(Canvas::Line{{eye_m - arm_m, eye_m + arm_m}, Canvas::kInk, 1.5});
      }
    } else {
      canvas.marks.emplace_back(Canvas::Dot{eye_m, 0.25 * unit_m, 0xffffff});
      canvas.marks.emplace_back(Canvas::Dot{eye_m + gaze * (0.1 * unit_m), 0.13 * unit_m});
    }
  }
}

}  // namespace

void draw_blade(const Bar& blade, std::size_t seat, Canvas& canvas) {
  constexpr Vec2 kHalfGuardM{0.12, 0.025};
  draw_bar(blade, kSwordColours[seat], canvas);
  draw_bar({blade.hilt_m() + blade.along * kHalfGuardM.x, blade.across(), kHalfGuardM},
           Canvas::kInk, canvas);
}

/// Weight shows as a pale wake behind the blade, which itself stays as thin as it is.
void draw_sword(const Sword& sword, std::size_t seat, Canvas& canvas) {
  constexpr double kNoticeable = 1.5;
  constexpr double kWakeRad = 0.035;  // For each unit of weight.
  constexpr double kWidestWakeRad = 0.5;
  const Bar& blade = sword.blade();
  if (sword.weight() > kNoticeable) {
    const double wake_rad = std::min(kWidestWakeRad, kWakeRad * sword.weight());
    const Vec2 behind = heading(sword.state().angle_rad - std::copysign(wake_rad, sword.gap_rad()));
    canvas.marks.emplace_back(Canvas::Fill{
        {blade.hilt_m(), blade.tip_m(), blade.hilt_m() + behind * (2 * blade.half_m.x)},
        mixed(kSwordColours[seat], Canvas::kPaper, 0.65)});
  }
  draw_blade(blade, seat, canvas);
}

void draw_fighter(const Duellist& fighter, Vec2 rival_m, std::size_t seat, Canvas& canvas) {
  constexpr double kArmPx = 4;
  const Bar body = fighter.body();
  // It is pale while no blade can hurt it.
  const Colour tunic =
      mixed(kTunicColours[seat], Canvas::kPaper, fighter.view().safe_s > 0 ? 0.5 : 0);
  if (fighter.build().is_capsule) {
    const Vec2 cap_m{0, body.half_m.y - body.half_m.x};
    draw_bar({body.middle_m, body.along, {body.half_m.x, cap_m.y}}, tunic, canvas);
    canvas.marks.emplace_back(Canvas::Dot{body.middle_m + cap_m, body.half_m.x, tunic});
    canvas.marks.emplace_back(Canvas::Dot{body.middle_m - cap_m, body.half_m.x, tunic});
  } else {
    draw_bar(body, tunic, canvas);
  }
  draw_face(body, rival_m, fighter.stun_s() > 0, canvas);
  const Colour sleeve = mixed(kTunicColours[seat], kSwordColours[seat], 0.5);
  canvas.marks.emplace_back(
      Canvas::Line{{body.middle_m, fighter.sword().blade().hilt_m()}, sleeve, kArmPx});
}

void draw_health(std::size_t seat, int health, int full, Canvas& canvas, int rounds_won) {
  const double side = seat == 0 ? -1 : 1;
  const Vec2 from_m = canvas.centre + Vec2{side * 0.7, 0.42} * canvas.height;
  const Vec2 bar_m{-side * canvas.height * 0.6, 0};
  const Vec2 below_m{0, -canvas.height * 0.045};
  const double share = static_cast<double>(health) / full;
  canvas.marks.emplace_back(Canvas::Line{{from_m, from_m + bar_m}, Canvas::kScenery, 1});
  canvas.marks.emplace_back(
      Canvas::Line{{from_m, from_m + bar_m * share}, kTunicColours[seat], 12});
  canvas.marks.emplace_back(
      Canvas::Label{from_m + bar_m / 2 + below_m, fmt::format("health {}", health)});
  for (int round = 0; round < rounds_won; ++round) {
    canvas.marks.emplace_back(Canvas::Dot{from_m + bar_m * (0.02 + 0.06 * round) + below_m,
                                          canvas.height * 0.013, kSwordColours[seat]});
  }
}

void draw_wielder(Vec2 middle_m, const Sword& sword, std::size_t seat, Canvas& canvas) {
  constexpr double kRadiusM = 0.22;
  constexpr double kArmPx = 5;
  canvas.marks.emplace_back(Canvas::Dot{middle_m, kRadiusM, kTunicColours[seat]});
  canvas.marks.emplace_back(
      Canvas::Line{{middle_m, sword.blade().hilt_m()}, kTunicColours[seat], kArmPx});
  canvas.seats.push_back(middle_m);
  // Behind the wielder, where neither blade nor the rival's label comes.
  canvas.marks.emplace_back(Canvas::Label{middle_m + Vec2{seat == 0 ? -0.55 : 0.55, -0.45},
                                          fmt::format("weight x{:.1f}", sword.weight())});
}

Tracer tip_of(const Sword& sword, std::size_t seat) {
  constexpr double kTrailS = 0.3;
  return {sword.blade().tip_m(), kSwordColours[seat], kTrailS};
}

void Sparks::draw(double now_s, Colour colour, Canvas& canvas) const {
  constexpr double kLifeS = 0.3;
  constexpr double kReachM = 0.5;
  constexpr int kRays = 9;
  const double age = (now_s - struck_s) / kLifeS;
  for (int ray = 0; ray < kRays && age < 1; ++ray) {
    const Vec2 way = heading(point_m.x + kTurnRad * ray / kRays) * (kReachM / (1 + ray % 2));
    canvas.marks.emplace_back(Canvas::Line{
        {point_m + way * std::lerp(0.1, 1, age), point_m + way * std::lerp(0.6, 1, age)},
        colour,
        3});
  }
}

}  // namespace feelbench::sword
