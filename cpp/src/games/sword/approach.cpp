#include "games/sword/approach.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench::sword {
namespace {

/// Both engines hold a corner that is this near, unless it is as far inside.
constexpr double kTouchM = 0.004;

Vec2 turned_left(Vec2 v) { return {-v.y, v.x}; }

/// Within this of a bar's corner, an engine may be holding either of the two faces.
constexpr double kCornerM = 0.03;

struct Clearance {
  double gap_m = 0;  ///< Negative inside.
  Vec2 normal;       ///< Out of the bar.
  std::array<Vec2, 2> nearest_faces;
  bool is_at_corner = false;
};

Clearance clearance_from(const Bar& bar, Vec2 point_m) {
  const Vec2 offset_m = point_m - bar.middle_m;
  const Vec2 local_m{dot(offset_m, bar.along), cross(bar.along, offset_m)};
  const Vec2 out_m{std::abs(local_m.x) - bar.half_m.x, std::abs(local_m.y) - bar.half_m.y};
  const Vec2 end = bar.along * std::copysign(1.0, local_m.x);
  const Vec2 side = bar.across() * std::copysign(1.0, local_m.y);
  if (out_m.x > 0 && out_m.y > 0) {
    return {length(out_m), (end * out_m.x + side * out_m.y) / length(out_m), {end, side}, true};
  }
  return {std::max(out_m.x, out_m.y),
          out_m.x > out_m.y ? end : side,
          {end, side},
          std::min(out_m.x, out_m.y) > -kCornerM};
}

Travel worse_of(Travel a, Travel b) {
  return {std::max(a.speed_m_s, b.speed_m_s), std::max(a.gain_m_s2, b.gain_m_s2)};
}

}  // namespace

Approach::Approach(const Heading& a, const Heading& b) {
  look(a, b, std::span(corners_).first<4>());
  look(b, a, std::span(corners_).last<4>());
}

void Approach::look(const Heading& own, const Heading& other, std::span<Corner, 4> corners) {
  const double own_rad_s = own.state.spin_rad_s;
  const double other_rad_s = other.state.spin_rad_s;
  std::ranges::transform(own.core.corners_m(), corners.begin(), [&](Vec2 corner_m) {
    const Clearance clear = clearance_from(other.core, corner_m);
    const Vec2 arm_m = corner_m - own.state.position_m;
    const Vec2 other_arm_m = corner_m - other.state.position_m;
    const Vec2 velocity_m_s = own.state.velocity_m_s + turned_left(arm_m) * own_rad_s -
                              other.state.velocity_m_s - turned_left(other_arm_m) * other_rad_s;
    // Each part of a push counts on its own, since a contact elsewhere may stop the others.
    const auto closing_on = [&](Vec2 normal) {
      return Travel{-dot(velocity_m_s, normal),
                    std::max(0.0, -dot(own.push_m_s2, normal)) +
                        std::max(0.0, dot(other.push_m_s2, normal)) +
                        std::max(0.0, -cross(arm_m, normal) * own.push_rad_s2) +
                        std::max(0.0, cross(other_arm_m, normal) * other.push_rad_s2)};
    };
    const Travel free = closing_on(clear.normal);
    const Vec2 push_m_s2 = own.push_m_s2 + turned_left(arm_m) * own.push_rad_s2 - other.push_m_s2 -
                           turned_left(other_arm_m) * other.push_rad_s2;
    Corner corner{clear.gap_m - own.rounding_m - other.rounding_m,
                  free,
                  length(arm_m),
                  length(other_arm_m),
                  {std::abs(own_rad_s), std::abs(own.push_rad_s2)},
                  {std::abs(other_rad_s), std::abs(other.push_rad_s2)},
                  {length(velocity_m_s), std::abs(push_m_s2.x) + std::abs(push_m_s2.y)}};
    if (corner.gap_m < kTouchM) {
      blow_ = worse_of(blow_, free);
      if (clear.is_at_corner && other.rounding_m == 0) {
        const auto [end, side] = clear.nearest_faces;
        blow_ = worse_of(blow_, worse_of(closing_on(end), closing_on(side)));
      }
      corner.closing = {std::max(0.0, free.speed_m_s),
                        corner.gap_m < -kTouchM ? free.gain_m_s2 : 0};
    }
    corner.closing = corner.closing + own.whim + other.whim;
    return corner;
  });
}

Travel Approach::Corner::travel_in(double dt_s, Travel jolt) const {
  // As the other body sees it, the corner's path bends: with each body's turn, and by Coriolis.
  const double own_rad_s = spin_rad_s.in(dt_s);
  const double other_rad_s = other_spin_rad_s.in(dt_s);
  const double bend_m_s2 = own_rad_s * own_rad_s * arm_m / 2 +
                           other_rad_s * (other_rad_s * other_arm_m / 2 + speed_m_s.in(dt_s));
  return closing + Travel{0, bend_m_s2} + (gap_m < kTouchM ? Travel{} : jolt);
}

double Approach::gap_after_m(double dt_s, Travel jolt) const {
  double least_m = kAnyStep;
  for (const Corner& corner : corners_) {
    least_m =
        std::min(least_m, corner.gap_m - std::max(0.0, corner.travel_in(dt_s, jolt).in_m(dt_s)));
  }
  return least_m;
}

double Approach::safe_step_s(double most_s, double depth_m, Travel jolt) const {
  for (const Corner& corner : corners_) {
    const double room_m = corner.gap_m + depth_m;
    if (room_m <= 0) {
      return 0;
    }
    if (corner.travel_in(most_s, jolt).in_m(most_s) > room_m) {
      // A shorter step bends less, so a first guess tightens the bound.
      const double guess_s = std::min(most_s, corner.travel_in(0, jolt).time_to_cover_s(room_m));
      most_s = std::min(guess_s, corner.travel_in(guess_s, jolt).time_to_cover_s(room_m));
    }
  }
  return most_s;
}

}  // namespace feelbench::sword
