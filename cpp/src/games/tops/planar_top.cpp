#include "games/tops/planar_top.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "games/tops/compass.hpp"

namespace feelbench::tops {
namespace {

/// As in the game, a top still grips within half its thickness of the ground.
constexpr double kGripInThicknesses = 0.5;

constexpr double kLeastGrowth = 0.25;
constexpr double kMostGrowth = 4;

/// The swept probe follows the ground in parts of a step, so that a long one cannot skip a ramp.
constexpr double kSweptPartInRadii = 0.25;
constexpr double kMostSweptParts = 10'000;

}  // namespace

PlanarTop::PlanarTop(World& world, SamplerPtr terrain, const TopTuning& tuning,
                     const TopLaunch& launch)
    : world_(world),
      terrain_(std::move(terrain)),
      tuning_(tuning),
      state_{launch.position_m, launch.velocity_m_s} {
  ground_ = terrain_->at(launch.position_m);
  state_.z_m = ground_.height_m;
  state_.vz_m_s = dot(ground_.slope, launch.velocity_m_s);
  growth_ = growth_here();
  // Its spin is the game's business: Box2D could not carry more than 94 rad/s at 60 fps.
  body_ = world.add_body({.shape = Circle{radius_m()},
                          .state = {launch.position_m, 0, launch.velocity_m_s},
                          .lock_rotation = true,
                          .friction = 0,
                          .restitution = launch.restitution,
                          .damping_per_s = tuning.drag_per_s,
                          .layers = launch.layers});
}

void PlanarTop::before_step(double /*dt_s*/, const SeatInput& input) {
  if (state_.grounded && presses_jump(input)) {
    state_.vz_m_s += tuning_.jump_m_s;
    jumped_ = true;
  } else if (state_.grounded) {
    world_.apply_force(body_, acceleration_m_s2(steering(input)));
  }
}

void PlanarTop::after_step(double dt_s) {
  const BodyState moved = world_.state(body_);
  state_.velocity_m_s = moved.velocity_m_s;
  state_.vz_m_s -= tuning_.gravity_m_s2 * dt_s;  // Before the move, as the engines do it.
  travel(moved.position_m, dt_s);
  state_.grounded = !jumped_ && state_.z_m - ground_.height_m <= kGripInThicknesses * thickness_m();
  if (const double growth = growth_here(); growth != growth_) {
    growth_ = growth;
    world_.set_radius(body_, radius_m());
  }
}

double PlanarTop::growth_here() const {
  return std::clamp(1 + tuning_.perspective_per_m * state_.z_m, kLeastGrowth, kMostGrowth);
}

/// Gravity and the drive, less what the ground takes of them, as seen from above. The ground's
/// normal is the mean of those at the centre and at eight points half a radius out.
Vec2 PlanarTop::acceleration_m_s2(Vec2 control) const {
  Patch points_m;
  std::ranges::transform(kCompass, points_m.begin(), [&](Vec2 direction) {
    return state_.position_m + direction * (radius_m() / 2);
  });
  const Patch slopes = terrain_->slopes_at(points_m);
  const auto up_of = [](Vec2 slope) { return 1 / std::sqrt(1 + dot(slope, slope)); };
  std::array<double, std::tuple_size_v<Patch>> ups{};
  std::ranges::transform(slopes, ups.begin(), up_of);
  double up = up_of(ground_.slope);
  Vec2 lean = Vec2{} - ground_.slope * up;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    lean = lean - slopes[i] * ups[i];
    up += ups[i];
  }
  const Vec2 drive_m_s2 = control * tuning_.drive_m_s2;
  const double held = tuning_.gravity_m_s2 * up - dot(drive_m_s2, lean);
  return drive_m_s2 + lean * (held / (dot(lean, lean) + up * up));
}

void PlanarTop::travel(Vec2 to_m, double dt_s) {
  const double distance_m = length(to_m - state_.position_m);
  const Vec2 direction = distance_m > 0 ? (to_m - state_.position_m) / distance_m : Vec2{};
  const double parts = tuning_.probe == Probe::swept
                           ? std::clamp(std::ceil(distance_m / (kSweptPartInRadii * radius_m())),
                                        1.0, kMostSweptParts)
                           : 1;
  const double part_s = dt_s / parts;
  waypoints_.clear();
  for (auto left = static_cast<int>(parts); left > 0 && !state_.fell; --left) {
    // The game's probes do not know of the speed that a slope gives a top upwards.
    const bool sees_flight = tuning_.probe == Probe::swept || !state_.grounded || jumped_;
    const Stride stride{{state_.position_m, direction},
                        distance_m / parts,
                        state_.z_m,
                        state_.z_m + (sees_flight ? state_.vz_m_s * part_s : 0),
                        radius_m(),
                        thickness_m()};
    if (const std::optional<WallHit> hit = find_wall(tuning_.probe, *terrain_, stride)) {
      state_.position_m = stride.path.at(hit->stop_m);
      rebound(hit->normal);
      rise_or_fall(part_s * left);
      return;
    }
    state_.position_m = to_m - direction * (stride.length_m * (left - 1));
    rise_or_fall(part_s);
    if (left > 1) {
      waypoints_.push_back({state_.position_m, state_.z_m});
    }
  }
}

void PlanarTop::rebound(Vec2 normal) {
  const double closing_m_s = std::max(0.0, -dot(state_.velocity_m_s, normal));
  state_.velocity_m_s =
      state_.velocity_m_s + normal * (closing_m_s * (1 + tuning_.wall_restitution));
  world_.set_pose(body_, state_.position_m, 0);
  world_.set_velocity(body_, state_.velocity_m_s);
  ++state_.wall_hits;
}

void PlanarTop::rise_or_fall(double dt_s) {
  const Ground ground = terrain_->at(state_.position_m);
  state_.z_m += state_.vz_m_s * dt_s;
  if (state_.z_m <= ground.height_m) {
    // The top loses no speed to a slope, so one past 45 degrees would give it more than it has.
    // Such a face lifts it less the steeper it is, as it would a real body.
    const double rise_m_s = dot(ground.slope, state_.velocity_m_s);
    const double thrown_m_s = rise_m_s / std::max(1.0, dot(ground.slope, ground.slope));
    const double lift_m_s =
        std::min({(ground.height_m - ground_.height_m) / dt_s, rise_m_s, thrown_m_s});
    state_.vz_m_s = std::max(state_.vz_m_s, lift_m_s);
    state_.z_m = ground.height_m;
    state_.fell = ground.hole;
    jumped_ = false;
  }
  ground_ = ground;
}

}  // namespace feelbench::tops
