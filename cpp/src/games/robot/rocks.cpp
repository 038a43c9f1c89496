#include "games/robot/rocks.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/angle.hpp"

namespace feelbench::robot {
namespace {

/// How far along a line it enters a convex solid. It is 0 from inside.
std::optional<double> entry_share(const Solid& solid, Vec2 from_m, Vec2 to_m) {
  double enters = 0;
  double leaves = 1;
  for (std::size_t i = 0; i < solid.corners_m.size(); ++i) {
    const Vec2 edge_m = solid.corner_m(i + 1) - solid.corners_m[i];
    const double before_m2 = cross(edge_m, from_m - solid.corners_m[i]);
    const double after_m2 = cross(edge_m, to_m - solid.corners_m[i]);
    if (before_m2 < 0 && after_m2 < 0) {
      return std::nullopt;
    }
    if (before_m2 < 0) {
      enters = std::max(enters, before_m2 / (before_m2 - after_m2));
    } else if (after_m2 < 0) {
      leaves = std::min(leaves, before_m2 / (before_m2 - after_m2));
    }
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

}  // namespace

Rocks::Rocks(const Cave& cave, World& world)
    : cave_(cave), world_(world), lowest_m_(cave.start_m.y) {
  for (const Rock& rock : cave.rocks) {
    if (rock.motion() != Motion::fixed) {
      moving_.push_back(bodies_.size());
    }
    bodies_.push_back(world.add_body(rock.body()));
    poses_before_.push_back(pose_in(world.state(bodies_.back())));
    solids_.push_back(rock.solid);
    bounds_.push_back(Bounds::of(rock.solid.corners_m));
    lowest_m_ = std::min(lowest_m_, bounds_.back().low_m.y + std::min(0.0, rock.travel_m.y));
    if (rock.hung_from_m) {
      const BodyId nail = world.add_body({.motion = Motion::fixed,
                                          .shape = Circle{0.05},
                                          .state = {*rock.hung_from_m},
                                          .layers = 0,
                                          .collides_with = 0});
      world.add_joint({nail, bodies_.back(), DistanceJoint{.slack = true}});
    }
  }
}

void Rocks::before_step(const Step& step) {
  constexpr double kOutOfSightM = 20;
  for (const std::size_t index : moving_) {
    poses_before_[index] = pose_in(state(index));
    if (const Rock& it = rock(index); it.mass_kg == 0) {
      const double rate_rad_s = kTurnRad / it.period_s;
      const double share =
          (std::cos(rate_rad_s * step.start_s) - std::cos(rate_rad_s * step.end_s())) / 2;
      world_.set_velocity(bodies_[index], it.travel_m * (share / step.dt_s));
    } else if (bounds_[index].high_m.y < lowest_m_ - kOutOfSightM) {
      world_.set_velocity(bodies_[index], world_.gravity() * -step.dt_s);
    }
  }
}

void Rocks::after_step() {
  for (const std::size_t index : moving_) {
    const BodyState now = state(index);
    if (now.position_m == poses_before_[index].position_m &&
        now.angle_rad == poses_before_[index].angle_rad) {
      continue;
    }
    const Vec2 right = now.angle_rad == 0 ? Vec2{1, 0} : heading(now.angle_rad);
    std::ranges::transform(
        std::get<Polygon>(world_.shape(bodies_[index])).corners_m, solids_[index].corners_m.begin(),
        [&](Vec2 it) { return now.position_m + right * it.x + Vec2{-right.y, right.x} * it.y; });
    bounds_[index] = Bounds::of(solids_[index].corners_m);
  }
}

Vec2 Rocks::velocity_at(std::size_t index, Vec2 point_m) const {
  const BodyState now = state(index);
  const Vec2 arm_m = point_m - now.position_m;
  return now.velocity_m_s + Vec2{-arm_m.y, arm_m.x} * now.spin_rad_s;
}

Vec2 Rocks::belt_m_s(std::size_t index, Vec2 near_m) const {
  const Solid& solid = solids_[index];
  if (std::ranges::all_of(solid.belt_m_s, [](double it) { return it == 0; })) {
    return {};
  }
  const std::size_t edge = solid.nearest_to(near_m).edge;
  const Vec2 edge_m = solid.corner_m(edge + 1) - solid.corners_m[edge];
  return edge_m * (solid.belt_m_s[edge] / length(edge_m));
}

double Rocks::fastest_m_s(Vec2 near_m) const {
  constexpr Vec2 kNearM{3, 3};
  double fastest_m2_s2 = 0;
  for (const std::size_t index : moving_) {
    if (!bounds_[index].meets({near_m - kNearM, near_m + kNearM})) {
      continue;
    }
    for (const Vec2 corner_m : solids_[index].corners_m) {
      const Vec2 velocity_m_s = velocity_at(index, corner_m);
      fastest_m2_s2 = std::max(fastest_m2_s2, dot(velocity_m_s, velocity_m_s));
    }
  }
  return std::sqrt(fastest_m2_s2);
}

std::optional<Rocks::Hit> Rocks::first_hit(Vec2 from_m, Vec2 to_m) const {
  const Bounds way = Bounds::of(std::array{from_m, to_m});
  std::optional<Hit> first;
  for (std::size_t index = 0; index < size(); ++index) {
    if (way.meets(bounds_[index])) {
      const std::optional<double> share = entry_share(solids_[index], from_m, to_m);
      if (share && (!first || *share < first->share)) {
        first = {index, *share};
      }
    }
  }
  return first;
}

void Rocks::find_ranges(Vec2 from_m, const character::RayFan& rays,
                        std::span<double> ranges_m) const {
  constexpr double kReachM = character::RayFan::kReachM;
  std::ranges::fill(ranges_m, kReachM);
  const Bounds sight{from_m - Vec2{kReachM, kReachM}, from_m + Vec2{kReachM, kReachM}};
  for (std::size_t index = 0; index < size(); ++index) {
    if (!sight.meets(bounds_[index])) {
      continue;
    }
    const Vec2 middle_m = (bounds_[index].low_m + bounds_[index].high_m) / 2 - from_m;
    const Vec2 half_m = (bounds_[index].high_m - bounds_[index].low_m) / 2;
    for (std::size_t ray = 0; ray < rays.size(); ++ray) {
      const Vec2 way = rays.way(ray);
      const Vec2 size{std::abs(way.x), std::abs(way.y)};
      if (std::abs(cross(way, middle_m)) <= size.x * half_m.y + size.y * half_m.x &&
          dot(way, middle_m) >= -dot(size, half_m)) {
        ranges_m[ray] *=
            entry_share(solids_[index], from_m, from_m + way * ranges_m[ray]).value_or(1);
      }
    }
  }
}

bool Rocks::ran_over(Vec2 point_m, std::optional<std::size_t> own) const {
  const bool moves = own && rock(*own).motion() != Motion::fixed;
  const Vec2 was_m =
      moves ? to_world(poses_before_[*own], to_local(pose_in(state(*own)), point_m)) : point_m;
  const auto ran_over_by = [&](std::size_t index) {
    constexpr Vec2 kStepsReachM{1, 1};
    if (!bounds_[index].meets({point_m - kStepsReachM, point_m + kStepsReachM})) {
      return false;
    }
    const Vec2 before_m = to_world(pose_in(state(index)), to_local(poses_before_[index], was_m));
    return index != own && entry_share(solids_[index], before_m, point_m).has_value();
  };
  return moves ? std::ranges::any_of(std::views::iota(std::size_t{0}, size()), ran_over_by)
               : std::ranges::any_of(moving_, ran_over_by);
}

}  // namespace feelbench::robot
