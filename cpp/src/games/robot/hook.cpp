#include "games/robot/hook.hpp"

#include <algorithm>

namespace feelbench::robot {
namespace {

Vec2 unit_or_none(Vec2 way_m) { return way_m == Vec2{} ? way_m : way_m / length(way_m); }

}  // namespace

void HookTuning::declare(Schema<HookTuning>& schema) {
  using Self = HookTuning;
  schema.add("range_m", &Self::range_m,
             {.unit = "m", .min = 1, .max = 50, .help = "The most rope that can be out"});
  schema.add(
      "hook_m_s", &Self::hook_m_s,
      {.unit = "m/s", .min = 5, .max = 1000, .help = "How fast the hook flies, dead straight"});
  schema.add("hold_n", &Self::hold_n,
             {.unit = "N", .min = 100, .max = 1e5, .help = "The tension that tears the hook out"});
  schema.add("wrapping", &Self::wrapping,
             {.choices = {"swept", "unordered", "sampled"},
              .help = "Swept corners in time order, in any order, or only what the rope cuts"});
  schema.include(&Self::spring);
}

void Hook::fire(Vec2 player_m, Vec2 way) {
  let_go();
  if (!rocks_.first_hit(player_m, player_m)) {
    path_.emplace(rocks_.solids(), player_m, player_m).wrapping = tuning_.wrapping;
    way_ = way;
  }
}

void Hook::let_go() {
  path_.reset();
  held_.reset();
  belt_.reset();
  rest_m_ = tension_n_ = 0;
}

Vec2 Hook::before_step(const RopeEnd& player, double reel, double dt_s) {
  if (path_ && !held_) {
    fly(*path_, dt_s);
  }
  if (!path_ || !held_) {
    return {};
  }
  if (belt_) {
    for (const Vec2 to_m : belt_->carry(dt_s, rocks_.solids())) {
      path_->move(RopePath::kHook, to_m);
    }
  }
  rest_m_ = std::min(tuning_.range_m, reeled_m(tuning_.spring, rest_m_, tension_n_, reel, dt_s));
  const RopeLoad load = load_on(*path_, tuning_.spring, rest_m_, {RopeEnd{}, player},
                                find_give(*path_, *held_, dt_s), dt_s);
  tension_n_ = std::min(load.tension_n, tuning_.hold_n);
  for (const auto& [rock, force, torque_m] : tugs_) {
    world_.apply_force(rocks_.body(rock), force * tension_n_, torque_m * tension_n_);
  }
  return tension_n_ > 0 ? load.pull.player_n * (tension_n_ / load.tension_n) : Vec2{};
}

/// It looks a little further than it goes, or a rock that is coming could run over it.
void Hook::fly(RopePath& path, double dt_s) {
  constexpr double kAheadM = 0.2;
  const Vec2 from_m = path.end_m(RopePath::kHook);
  const double spare_m = std::max(0.0, tuning_.range_m - path.length_m());
  const double flight_m = tuning_.hook_m_s * dt_s;
  const double sight_m = std::min(spare_m, flight_m + kAheadM);
  if (const auto hit = rocks_.first_hit(from_m, from_m + way_ * sight_m)) {
    path.move(RopePath::kHook,
              from_m + way_ * std::max(0.0, hit->share * sight_m - Belt::kStandOffM));
    take_hold(path, hit->rock);
  } else if (flight_m < spare_m) {
    path.move(RopePath::kHook, from_m + way_ * flight_m);
  } else {
    let_go();
  }
}

void Hook::take_hold(RopePath& path, std::size_t rock) {
  const Vec2 hook_m = path.end_m(RopePath::kHook);
  held_ = rock;
  if (rocks_.belt_m_s(rock, hook_m) != Vec2{}) {
    if (Belt belt(rocks_.solids()[rock], hook_m); !rocks_.first_hit(hook_m, belt.hook_m())) {
      path.move(RopePath::kHook, belt.hook_m());
      belt_ = std::move(belt);
    }
  }
  on_rock_m_ = to_local(pose_in(rocks_.state(rock)), hook_m);
  rest_m_ = path.length_m();
}

/// The rope pulls each of its points towards those on either side.
RopeGive Hook::find_give(const RopePath& path, std::size_t held, double dt_s) {
  RopeGive give;
  tugs_.clear();
  for (std::size_t point = 0; point <= path.bends(); ++point) {
    const std::size_t rock = point == 0 ? held : path.solid_at(point);
    const Motion motion = world_.motion(rocks_.body(rock));
    if (motion == Motion::fixed) {
      continue;
    }
    const Vec2 at_m = path.point_m(point);
    const Vec2 force = unit_or_none(path.point_m(point + 1) - at_m) +
                       (point == 0 ? Vec2{} : unit_or_none(path.point_m(point - 1) - at_m));
    give.free_m -= dot(force, rocks_.velocity_at(rock, at_m)) * dt_s;
    if (motion == Motion::dynamic) {
      const auto known = std::ranges::find(tugs_, rock, &Tug::rock);
      Tug& tug = known == tugs_.end() ? tugs_.emplace_back(Tug{rock}) : *known;
      tug.force = tug.force + force;
      tug.torque_m += cross(at_m - rocks_.state(rock).position_m, force);
    }
  }
  for (const auto& [rock, force, torque_m] : tugs_) {
    const Mass mass = world_.mass(rocks_.body(rock));
    give.free_m -= dot(force, world_.gravity()) * dt_s * dt_s;
    give.m_per_n +=
        (dot(force, force) / mass.mass_kg + torque_m * torque_m / mass.inertia_kg_m2) * dt_s * dt_s;
  }
  return give;
}

Mishap Hook::after_step(Vec2 player_m) {
  if (!path_) {
    return Mishap::none;
  }
  Vec2 hook_m = path_->end_m(RopePath::kHook);
  if (held_ && world_.motion(rocks_.body(*held_)) != Motion::fixed) {
    hook_m = to_world(pose_in(rocks_.state(*held_)), on_rock_m_);
  }
  path_->follow(rocks_.moving(), hook_m);
  path_->move(RopePath::kPlayer, player_m);
  const bool is_torn = tension_n_ >= tuning_.hold_n;
  if (!is_torn && !is_pinched(*path_)) {
    return Mishap::none;
  }
  let_go();
  return is_torn ? Mishap::tear : Mishap::pinch;
}

/// It looks at the ends and the bends alone. The stretches between are the wrapping's business.
bool Hook::is_pinched(const RopePath& path) const {
  for (std::size_t point = 1; point <= path.bends(); ++point) {
    if (rocks_.ran_over(path.point_m(point), path.solid_at(point))) {
      return true;
    }
  }
  const Vec2 player_m = path.end_m(RopePath::kPlayer);
  return rocks_.ran_over(path.end_m(RopePath::kHook), held_) ||
         rocks_.first_hit(player_m, player_m).has_value();
}

}  // namespace feelbench::robot
