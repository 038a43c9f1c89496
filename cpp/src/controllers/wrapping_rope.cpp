#include <algorithm>
#include <string>

#include "controllers/arguments.hpp"
#include "controllers/rope_tension.hpp"
#include "feelbench/error.hpp"
#include "feelbench/rope.hpp"

namespace feelbench {
namespace {

std::vector<Solid> solids_of(const std::vector<std::vector<Vec2>>& polygons, Vec2 hook_m,
                             Vec2 player_m) {
  constexpr double kGrazeM = 0.001;
  check_finite("hook_m", hook_m);
  check_finite("player_m", player_m);
  std::vector<Solid> solids;
  for (const std::vector<Vec2>& corners_m : polygons) {
    const std::string name = "solids[" + std::to_string(solids.size()) + "]";
    for (const Vec2 corner_m : corners_m) {
      check_finite(name.c_str(), corner_m);
    }
    if (corners_m.size() < 3) {
      throw BadInput(name + " needs three corners or more");
    }
    if (const auto corner = self_crossing(corners_m)) {
      throw BadInput(name + " touches or crosses itself, on the edge from its corner " +
                     std::to_string(*corner) + "; list each corner once, in order");
    }
    Solid& solid = solids.emplace_back(Solid{corners_m});
    if (signed_area_m2(corners_m) < 0) {
      std::ranges::reverse(solid.corners_m);
    }
    if (solid.depth_m(hook_m, player_m) > kGrazeM) {
      throw BadInput(name + " lies between the ends of the rope, which starts straight");
    }
  }
  return solids;
}

template <class Declarations>
void declare_spring(Declarations& schema) {
  using Self = RopeSpring;
  schema.add("stiffness_n_m", &Self::stiffness_n_m,
             {.unit = "N/m", .min = 50, .max = 1e7, .help = "Of a whole rope, at any length"});
  schema.add("damping_n_s_m", &Self::damping_n_s_m,
             {.unit = "N s/m", .max = 1e4, .help = "Against a whole rope's stretching"});
  schema.add("reel_m_s", &Self::reel_m_s,
             {.unit = "m/s", .max = 20, .help = "Of reeling a whole rope, with no load"});
  schema.add("reel_force_n", &Self::reel_force_n,
             {.unit = "N", .min = 100, .max = 2e4, .help = "The tension that stalls that reel"});
}

}  // namespace

void RopeSpring::declare(Schema<RopeSpring>& schema) { declare_spring(schema); }

WrappingRope::WrappingRope(const std::vector<std::vector<Vec2>>& solids, Vec2 hook_m, Vec2 player_m,
                           const RopeSpring& spring)
    : spring_(spring),
      solids_(solids_of(solids, hook_m, player_m)),
      path_(std::make_unique<RopePath>(solids_, hook_m, player_m)),
      rest_m_(path_->length_m()) {
  static const TuningRanges<RopeSpring> ranges(declare_spring);
  ranges.check(spring);
}

WrappingRope rope_along(RopePath path, const RopeSpring& spring) {
  return {std::move(path), spring};
}

WrappingRope::WrappingRope(RopePath path, const RopeSpring& spring)
    : spring_(spring),
      path_(std::make_unique<RopePath>(std::move(path))),
      rest_m_(path_->length_m()) {}

WrappingRope::WrappingRope(WrappingRope&& other) noexcept = default;
WrappingRope& WrappingRope::operator=(WrappingRope&& other) noexcept = default;
WrappingRope::~WrappingRope() = default;

RopePull WrappingRope::pull(const RopeEnd& hook, const RopeEnd& player, double reel, double dt_s) {
  check_dt(dt_s);
  check_argument(std::abs(reel) <= 1, "reel", "from -1 to 1", reel);
  check_amount("the hook's mass_kg", hook.mass_kg);
  check_amount("the player's mass_kg", player.mass_kg);
  rest_m_ = reeled_m(spring_, rest_m_, tension_n_, reel, dt_s);
  const RopeLoad load = load_on(*path_, spring_, rest_m_, {hook, player}, {}, dt_s);
  tension_n_ = load.tension_n;
  return load.pull;
}

int WrappingRope::move_hook(Vec2 to_m) { return path_->move(RopePath::kHook, to_m); }
int WrappingRope::move_player(Vec2 to_m) { return path_->move(RopePath::kPlayer, to_m); }
std::vector<Vec2> WrappingRope::points_m() const { return path_->points_m(); }
double WrappingRope::length_m() const { return path_->length_m(); }

}  // namespace feelbench
