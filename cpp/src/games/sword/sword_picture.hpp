#pragma once

#include "feelbench/canvas.hpp"
#include "games/sword/sword.hpp"

namespace feelbench {

/// A heavier blade is drawn thicker.
inline void draw_sword(const Sword& sword, Colour colour, Canvas& canvas) {
  constexpr double kHiltM = 0.06;
  const Bar& blade = sword.blade();
  canvas.marks.emplace_back(
      Canvas::Line{{blade.hilt_m(), blade.tip_m()}, colour, 2 + sword.weight() / 2});
  canvas.marks.emplace_back(Canvas::Dot{blade.hilt_m(), kHiltM, Canvas::kInk});
}

}  // namespace feelbench
