#include "games/sword/cut.hpp"

namespace feelbench::sword {

std::array<Polygon, 2> cut_in_two(std::span<const Vec2> corners_m, Vec2 through_m, Vec2 direction) {
  std::array<Polygon, 2> pieces;
  for (std::size_t i = 0; i < corners_m.size(); ++i) {
    const Vec2 from_m = corners_m[i];
    const Vec2 to_m = corners_m[(i + 1) % corners_m.size()];
    const double from_side = cross(direction, from_m - through_m);
    const double to_side = cross(direction, to_m - through_m);
    pieces[from_side > 0 ? 0 : 1].corners_m.push_back(from_m);
    if ((from_side > 0) != (to_side > 0)) {
      for (Polygon& piece : pieces) {
        piece.corners_m.push_back(from_m + (to_m - from_m) * (from_side / (from_side - to_side)));
      }
    }
  }
  return pieces;
}

double area_m2(const Polygon& piece) {
  const std::vector<Vec2>& corners_m = piece.corners_m;
  double twice_m2 = 0;
  for (std::size_t i = 2; i < corners_m.size(); ++i) {
    twice_m2 += cross(corners_m[i - 1] - corners_m[0], corners_m[i] - corners_m[0]);
  }
  return twice_m2 / 2;
}

}  // namespace feelbench::sword
