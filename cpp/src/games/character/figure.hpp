#pragma once

#include <optional>

#include "feelbench/world.hpp"

// The character's body, as each of its skills sees it.

namespace feelbench::character {

inline constexpr double kFigureSizeM = 1;
inline constexpr double kFigureMassKg = 50;

/// How far below the soles the ground may be. Stock Box2D rests bodies up to 2 cm apart.
inline constexpr double kProbeReachM = 0.025;

/// A surface is a wall if its normal rises less than this, which is within 10 degrees of upright.
inline constexpr double kWallNormalY = 0.174;

/// A body's outline. One that can roll must have the usual.
struct Build {
  Vec2 size_m{kFigureSizeM, kFigureSizeM};
  bool is_capsule = false;
};

struct Figure {
  World* world = nullptr;
  BodyId body;
  Layers solid = 0;  ///< What its probes see.
  Build build;

  [[nodiscard]] BodyState state() const { return world->state(body); }

  [[nodiscard]] std::optional<RayHit> probe(Vec2 from_m, Vec2 way_m) const {
    return world->cast_ray(from_m, from_m + way_m, solid);
  }
};

/// What pushed on the body in the last step. Each contact is from the other body to this one.
struct Touches {
  std::optional<Contact> floor;
  std::optional<Contact> steep;  ///< Scenery that is too steep for a floor, but no wall.
  bool wall = false;
  double hardest_m_s = 0;  ///< The most speed that something moving gave it, other than a floor.
};

Touches touches_of(const Figure& figure, double floor_normal_y);

}  // namespace feelbench::character
