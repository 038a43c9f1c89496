#include "games/sword/remains.hpp"

#include <numeric>

#include "games/sword/cut.hpp"
#include "games/sword/sword_picture.hpp"

namespace feelbench::sword {
namespace {

constexpr Layers kRemainsLayer = 0x400;
static_assert((kRemainsLayer & ~character::Character::kHeldLayers) == 0);

/// Without the corners that a cut has put next to others, which an engine would refuse.
Polygon tidied(const Polygon& piece) {
  constexpr double kShortestEdgeM = 0.05;
  Polygon kept;
  for (std::size_t i = 0; i < piece.corners_m.size(); ++i) {
    const Vec2 corner_m = piece.corners_m[i];
    if (length(piece.corners_m[(i + 1) % piece.corners_m.size()] - corner_m) > kShortestEdgeM) {
      kept.corners_m.push_back(corner_m);
    }
  }
  return kept;
}

}  // namespace

Remains::Remains(World& world, const Duellist& fighter, std::size_t seat, const DuelScore::Cut& cut)
    : world_(&world), sword_(&fighter.sword()), seat_(seat) {
  constexpr double kPartingMS = 1.5;
  constexpr double kTumbleRadS = 4;
  constexpr double kCarriedOn = 0.5;  // Of the throw.
  const double whole_m2 = area_m2(cut.pieces[0]) + area_m2(cut.pieces[1]);
  double side = 1;
  for (const Polygon& piece : cut.pieces) {
    Polygon half = tidied(piece);
    const Vec2 middle_m = std::reduce(half.corners_m.begin(), half.corners_m.end()) /
                          static_cast<double>(half.corners_m.size());
    for (Vec2& corner_m : half.corners_m) {
      corner_m = corner_m - middle_m;
    }
    const Vec2 parting_m_s = Vec2{-cut.direction.y, cut.direction.x} * (side * kPartingMS);
    halves_.push_back(world.add_body(
        {.shape = half,
         .state = {middle_m, 0, fighter.view().velocity_m_s * kCarriedOn + parting_m_s,
                   side * kTumbleRadS},
         .mass_kg = character::kFigureMassKg * area_m2(piece) / whole_m2,
         .layers = kRemainsLayer,
         .collides_with = kGroundLayer | kPlatformLayer | kRemainsLayer}));
    side = -side;
  }
}

void Remains::draw(Canvas& canvas) const {
  for (const BodyId half : halves_) {
    canvas.add_body(*world_, half, kTunicColours[seat_]);
  }
  const BodyState blade = world_->state(sword_->body());
  draw_blade(sword_->blade_at(blade.position_m, blade.angle_rad), seat_, canvas);
}

}  // namespace feelbench::sword
