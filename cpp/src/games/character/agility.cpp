#include "games/character/agility.hpp"

#include <algorithm>
#include <cmath>

#include "core/angle.hpp"

namespace feelbench::character {
namespace {

/// A stick that is tilted less than this points nowhere.
constexpr double kLeastTilt = 0.3;

}  // namespace

void AgilityTuning::declare(Schema<AgilityTuning>& schema) {
  using Self = AgilityTuning;
  schema.add(
      "climb_speed_m_s", &Self::climb_speed_m_s,
      {.unit = "m/s", .max = 20, .help = "On a wall that it pushes into; 0 for no clinging"});
  schema.add("wall_jump", &Self::wall_jump, {.help = "The button leaps from a wall"});
  schema.add(
      "air_jumps", &Self::air_jumps,
      {.max = 100, .help = "Leaps along the stick between one touch of ground and the next"});
  schema.add("leap_speed_m_s", &Self::leap_speed_m_s,
             {.unit = "m/s", .min = 1, .max = 30, .help = "Of those two, at full stick"});
  schema.add("keep_wall_speed", &Self::keep_wall_speed,
             {.help = "A jump carries on up a wall, instead of stopping to cling"});
  schema.add("snap_deg", &Self::snap_deg,
             {.unit = "deg",
              .max = 22.5,
              .help = "A leap this near to a multiple of 45 degrees takes that, at full speed"});
  schema.add("keep_leap_s", &Self::keep_leap_s,
             {.unit = "s", .max = 2, .help = "How long after a leap steering cannot slow it"});
}

void Agility::land() { *this = Agility(tuning_); }

void Agility::feel(const Figure& figure, double dt_s) {
  const double reach_m = figure.build.size_m.x / 2 + 0.15;
  // At the ankles, so that a climb goes on until they are over the top.
  const Vec2 ankle_m{0, -0.45 * figure.build.size_m.y};
  const BodyState state = figure.state();
  keeps_s_ -= dt_s;
  coasts_ = coasts_ && state.velocity_m_s.y > 0;
  wall_ = 0;
  for (const int side : {-1, 1}) {
    const double bounced_m = std::max(0.0, -side * state.velocity_m_s.x * dt_s);
    const auto finds_wall = [&](Vec2 from_m) {
      const auto hit = figure.probe(from_m, {side * (reach_m + bounced_m), 0});
      return hit && std::abs(hit->normal.y) < kWallNormalY &&
             figure.world->motion(hit->body) != Motion::dynamic;
    };
    // A bounce is slower than this, and a leap is faster.
    const bool has_left = state.velocity_m_s.x * side < -kLeastTilt * tuning_.leap_speed_m_s;
    if (!has_left && finds_wall(state.position_m + ankle_m)) {
      wall_ = side;
      is_at_lip_ = !finds_wall(state.position_m);
    }
  }
}

/// A stick that points nowhere, or into the wall, gets the plain leap: up, and away from any wall.
Vec2 Agility::aim_of(Vec2 stick, int wall) const {
  constexpr double kEighthRad = kTurnRad / 8;
  if (length(stick) < kLeastTilt || stick.x * wall > 0) {
    return heading(kEighthRad * (2 + wall));
  }
  const double angle_rad = std::atan2(stick.y, stick.x);
  const double off_rad = std::remainder(angle_rad, kEighthRad);
  const bool snaps = std::abs(off_rad) < radians(tuning_.snap_deg);
  return snaps ? heading(angle_rad - off_rad) : stick / std::max(1.0, length(stick));
}

bool Agility::leap(const Figure& figure, Vec2 stick) {
  const int wall = tuning_.wall_jump ? wall_ : 0;
  if (wall == 0 && air_jumps_ == tuning_.air_jumps) {
    return false;
  }
  air_jumps_ += wall == 0 ? 1 : 0;
  figure.world->set_velocity(figure.body, aim_of(stick, wall) * tuning_.leap_speed_m_s,
                             figure.state().spin_rad_s);
  wall_ = 0;
  coasts_ = true;
  keeps_s_ = tuning_.keep_leap_s;
  return true;
}

bool Agility::climb(const Figure& figure, Vec2 stick) {
  const BodyState state = figure.state();
  if (tuning_.climb_speed_m_s == 0 || stick.x * wall_ < kLeastTilt ||
      (is_at_lip_ && stick.y < kLeastTilt)) {
    return false;
  }
  const bool flies_on =
      tuning_.keep_wall_speed && state.velocity_m_s.y > 1.01 * tuning_.climb_speed_m_s;
  const double across_m_s = state.velocity_m_s.x * wall_ < 0 ? 0 : state.velocity_m_s.x;
  const double rise_m_s = flies_on ? state.velocity_m_s.y : stick.y * tuning_.climb_speed_m_s;
  figure.world->set_velocity(figure.body, {across_m_s, rise_m_s}, state.spin_rad_s);
  coasts_ = coasts_ || !flies_on;
  keeps_s_ = 0;
  return !flies_on;
}

}  // namespace feelbench::character
