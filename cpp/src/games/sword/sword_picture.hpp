#pragma once

#include <array>
#include <limits>

#include "feelbench/canvas.hpp"
#include "games/sword/duellist.hpp"

namespace feelbench::sword {

/// Of the first seat and the second.
inline constexpr std::array kSwordColours = {Canvas::kPlayer, Canvas::kRival};
inline constexpr std::array<Colour, 2> kTunicColours = {0x9cc8e0, 0xefc19c};

void draw_sword(const Sword& sword, std::size_t seat, Canvas& canvas);
void draw_blade(const Bar& blade, std::size_t seat, Canvas& canvas);

/// With a face that is turned to the rival, and an arm out to the hilt.
void draw_fighter(const Duellist& fighter, Vec2 rival_m, std::size_t seat, Canvas& canvas);

/// A bar in that seat's top corner of the view, with a mark for each round that it has won.
void draw_health(std::size_t seat, int health, int full, Canvas& canvas, int rounds_won = 0);

/// One who holds a sword, but has no body in the world. A label gives the sword's weight.
void draw_wielder(Vec2 middle_m, const Sword& sword, std::size_t seat, Canvas& canvas);

Tracer tip_of(const Sword& sword, std::size_t seat);

/// The latest blow of a blade, which flies apart and fades.
struct Sparks {
  Vec2 point_m;
  double struck_s = -std::numeric_limits<double>::infinity();

  void draw(double now_s, Colour colour, Canvas& canvas) const;
};

inline constexpr Colour kSteelSparks = 0xe69f00;

}  // namespace feelbench::sword
