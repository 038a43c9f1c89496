#pragma once

#include <memory>

#include "games/sword/human.hpp"
#include "games/sword/tactics.hpp"

namespace feelbench::sword {

/// A mind that fences as `swordplay` does, and takes over its feet wherever the arena matters: to
/// reach a rival on another level, to take the high ground, and to get out of a corner.
std::unique_ptr<Mind> with_footwork(std::unique_ptr<Mind> swordplay, const TerrainStyle& style,
                                    Random random);

}  // namespace feelbench::sword
