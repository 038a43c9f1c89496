#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "controllers/solid.hpp"
#include "feelbench/body.hpp"
#include "feelbench/schema.hpp"

namespace feelbench::robot {

/// A convex part of a cave.
struct Rock {
  Solid solid;    ///< Where it starts.
  Vec2 travel_m;  ///< How far a platform goes before it comes back.
  double period_s = 1;
  double mass_kg = 0;  ///< Above 0 if it is loose.
  std::optional<Vec2> hung_from_m;

  [[nodiscard]] Motion motion() const;
  /// With its origin at its centre of mass.
  [[nodiscard]] BodyDef body() const;
};

struct Cave {
  static constexpr Vec2 kPlayerM{0.7, 1};

  std::vector<Rock> rocks;
  Vec2 start_m;  ///< Of the feet.
  double finish_x_m = 0;
};

/// From a tree of the user's. Throws BadInput.
Cave read_cave(const std::string& tree);

struct CavePlan {
  int chasms = 6;
  double difficulty = 0.5;
  bool roofed = true;

  static void declare(Schema<CavePlan>& schema);
  friend bool operator==(CavePlan, CavePlan) = default;
};

/// Ledges with chasms between them, and over each something to swing from.
Cave seeded_cave(const CavePlan& plan, std::uint64_t seed);

}  // namespace feelbench::robot
