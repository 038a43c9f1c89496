#pragma once

#include <array>
#include <string>
#include <vector>

#include "feelbench/world.hpp"

namespace feelbench::sword {

/// Layers of a match's arena.
inline constexpr Layers kGroundLayer = 1;
inline constexpr Layers kPlatformLayer = 1U << 2U;

/// A room with its floor at y = 0 and its middle at x = 0, and what stands in it.
struct MatchArena {
  /// A ledge that is solid only from above, and that blades pass through.
  struct Platform {
    Vec2 middle_m;  ///< Of its top.
    double width_m = 0;
  };

  /// The side of a solid that a point is nearest to.
  struct Face {
    Vec2 normal;
    double gap_m = 0;  ///< Negative if the point is inside the solid.
  };

  Vec2 size_m;
  std::vector<Polygon> polygons;
  std::vector<Platform> platforms;
  std::array<Vec2, 2> starts_m;  ///< Of each fighter's soles.

  void add_to(World& world) const;

  /// Those of the ground, the walls and the ceiling that a point is within `range_m` of.
  [[nodiscard]] std::vector<Face> faces_near(Vec2 point_m, double range_m) const;
  /// How far a point is inside the ground or a wall; 0 if it is in neither.
  [[nodiscard]] double depth_m(Vec2 point_m) const;
  /// From the soles to the nearest place to stand on a platform above them; 0 if there is none.
  [[nodiscard]] Vec2 perch_from(Vec2 soles_m) const;
  /// Throws BadInput if a body of that size does not fit where a fighter starts.
  void check_room_for(Vec2 body_m) const;
};

/// From a tree parameter: a built-in arena's name, or one of the user's. Throws BadInput.
MatchArena read_match_arena(const std::string& tree);
std::vector<std::string> builtin_match_arenas();

}  // namespace feelbench::sword
