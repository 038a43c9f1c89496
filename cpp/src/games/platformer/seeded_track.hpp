#pragma once

#include <cstdint>

#include "feelbench/schema.hpp"
#include "games/platformer/track.hpp"

namespace feelbench::platformer {

struct TrackPlan {
  int obstacles = 12;
  double difficulty = 0.5;
  double slab_m = 0;

  static void declare(Schema<TrackPlan>& schema);
  friend bool operator==(TrackPlan, TrackPlan) = default;
};

/// A level that is laid round one run of the default character. That run is its route.
Track seeded_track(const TrackPlan& plan, std::uint64_t seed);

}  // namespace feelbench::platformer
