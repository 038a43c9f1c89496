#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include "feelbench/schema.hpp"
#include "games/character/figure.hpp"
#include "games/sword/match_arena.hpp"

namespace feelbench::sword {

enum class BodyShape : std::uint8_t { box, capsule };

/// What the whole game adds to a duel's fighter.
struct CombatTuning {
  BodyShape body_shape = BodyShape::capsule;
  double body_width_m = 0.7;
  double body_height_m = 1.4;
  bool blades_meet_ground = false;
  double throw_m_s = 11;
  double throw_deg = 35;
  double stun_s = 0.35;
  double recoil = 3;
  std::shared_ptr<const MatchArena> arena;

  static void declare(Schema<CombatTuning>& schema) {
    using Self = CombatTuning;
    schema.add("body_shape", &Self::body_shape,
               {.choices = {"box", "capsule"}, .help = "A capsule is never wider than it is high"});
    schema.add("body_width_m", &Self::body_width_m,
               {.unit = "m", .min = 0.4, .max = 1.5, .help = "From front to back"});
    schema.add("body_height_m", &Self::body_height_m,
               {.unit = "m", .min = 0.6, .max = 2.2, .help = "From the soles to the top"});
    schema.add("blades_meet_ground", &Self::blades_meet_ground,
               {.help = "Whether ground and walls stop a blade. They always stop the hands"});
    schema.add(
        "throw_m_s", &Self::throw_m_s,
        {.unit = "m/s", .max = 30, .help = "How fast a full hit throws; the least, 2/3 of it"});
    schema.add("throw_deg", &Self::throw_deg,
               {.unit = "deg", .max = 90, .help = "How steeply it throws, away from the striker"});
    schema.add(
        "stun_s", &Self::stun_s,
        {.unit = "s", .max = 3, .help = "How long a hit takes away all control, and the edge"});
    schema.add(
        "recoil", &Self::recoil,
        {.max = 6,
         .help = "While its blade is in contact, the body feels this times the hands' push"});
  }

  [[nodiscard]] character::Build build() const {
    const bool is_capsule = body_shape == BodyShape::capsule;
    return {{is_capsule ? std::min(body_width_m, body_height_m) : body_width_m, body_height_m},
            is_capsule};
  }
};

}  // namespace feelbench::sword
