#include "games/platformer/seeded_track.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "feelbench/random.hpp"
#include "games/character/character.hpp"

namespace feelbench::platformer {
namespace {

/// How far the default character gets in a full running jump that lands this much higher.
double jump_length_m(double rise_m) {
  const character::CharacterTuning usual;
  const JumpTuning& jump = usual.jump;
  const double fall_m_s2 =
      2 * jump.target_apex_m / (jump.target_rise_s * jump.target_rise_s) + jump.fall_accel_m_s2;
  return usual.run_speed_m_s *
         (jump.target_rise_s + std::sqrt(2 * (jump.target_apex_m - rise_m) / fall_m_s2));
}

/// Lays obstacles from left to right, each with the cues that pass it and the room to land after
/// it.
class TrackLayer {
 public:
  TrackLayer(const TrackPlan& plan, std::uint64_t seed) : random_(seed, "track") {
    // From the easiest. More of them come into play as the track gets harder.
    constexpr std::array kKinds = {&TrackLayer::gap,     &TrackLayer::step,   &TrackLayer::slope,
                                   &TrackLayer::gap,     &TrackLayer::tunnel, &TrackLayer::wall,
                                   &TrackLayer::pillars, &TrackLayer::pillars};
    floor(10);
    for (int obstacle = 0; obstacle < plan.obstacles; ++obstacle) {
      hardness_ = plan.difficulty * (1 + 2 * (obstacle + 1.0) / plan.obstacles) / 3;
      const auto in_play =
          static_cast<std::uint64_t>(std::min<double>(kKinds.size(), harder(3, 12)));
      (this->*kKinds.at(random_.below(in_play)))();
      floor(harder(5, 2.5) + random_.between(0, 1));
    }
    track_.finish_x_m = end_m_.x;
    floor(8);
    const double base_m = track_.lowest_m - kDepthM;
    for (const auto& [from_m, to_m] : track_.ground_m) {
      const double foot_m = plan.slab_m > 0
                                ? lowest_beside(from_m, to_m) - std::max(kThinnestM, plan.slab_m)
                                : base_m;
      track_.pieces.push_back({column(from_m, to_m, foot_m)});
    }
    track_.lowest_m = base_m;
  }

  [[nodiscard]] Track take() { return std::move(track_); }

 private:
  static constexpr double kDepthM = 3;
  static constexpr double kThinnestM = 0.05;
  static constexpr double kFullJumpS = 0.45;

  [[nodiscard]] double harder(double easiest, double hardest) const {
    return std::lerp(easiest, hardest, hardness_);
  }

  /// Of an edge and those that it meets, so that a step or a wall keeps its face.
  [[nodiscard]] double lowest_beside(Vec2 from_m, Vec2 to_m) const {
    double lowest_m = std::min(from_m.y, to_m.y);
    for (const auto& [start_m, end_m] : track_.ground_m) {
      lowest_m = end_m.x == from_m.x ? std::min(lowest_m, end_m.y) : lowest_m;
      lowest_m = start_m.x == to_m.x ? std::min(lowest_m, start_m.y) : lowest_m;
    }
    return lowest_m;
  }

  /// Up or down, whichever keeps the track near the height at which it started.
  double either_way(double size_m) {
    constexpr double kWanderM = 3;
    return random_.between(-kWanderM, kWanderM) > end_m_.y ? size_m : -size_m;
  }

  void floor(double length_m, double rise_m = 0) {
    const Vec2 from_m = std::exchange(end_m_, end_m_ + Vec2{length_m, rise_m});
    track_.lowest_m = std::min(track_.lowest_m, end_m_.y);
    if (rise_m == 0 && !track_.ground_m.empty() && track_.ground_m.back().second == from_m &&
        track_.ground_m.back().first.y == from_m.y) {
      track_.ground_m.back().second = end_m_;
    } else {
      track_.ground_m.emplace_back(from_m, end_m_);
    }
  }

  void cue(double before_m, double move_y, double jump_s = 0) {
    track_.route.cues.push_back({end_m_.x - before_m, {1, move_y}, jump_s});
  }

  /// The ground beyond it reaches a little past where a full jump comes down.
  void gap() {
    const double rise_m = either_way(random_.between(0, harder(0.5, 2)));
    const double width_m = jump_length_m(rise_m) * harder(0.4, 0.92) * random_.between(0.9, 1);
    cue(0.1, 0, kFullJumpS);
    end_m_ = end_m_ + Vec2{width_m, rise_m};
    floor(jump_length_m(rise_m) - width_m + harder(2, 1));
  }

  void pillars() {
    for (auto count = 2 + random_.below(2); count > 0; --count) {
      gap();
    }
  }

  void step() {
    const double rise_m = either_way(random_.between(1.3, harder(1.6, 2.8)));
    if (rise_m > 0) {
      cue(1.8, 0, kFullJumpS);
    }
    end_m_.y += rise_m;
    floor(rise_m > 0 ? 2 : jump_length_m(rise_m));
  }

  void slope() {
    const double length_m = random_.between(4, 7);
    floor(length_m, either_way(length_m * random_.between(0.15, harder(0.25, 0.5))));
  }

  /// Too low for any but a ball, under a tall block.
  void tunnel() {
    constexpr double kHeadroomM = 0.8;
    constexpr double kBlockM = 12;
    const double length_m = random_.between(2, harder(3, 6));
    floor(1);
    cue(2, -1);
    track_.pieces.push_back({column(end_m_ + Vec2{0, kHeadroomM},
                                    end_m_ + Vec2{length_m, kHeadroomM}, end_m_.y + kBlockM)});
    floor(length_m);
    cue(0, 0);
    floor(4);
  }

  /// Too high to jump, so it is climbed, and then jumped down from.
  void wall() {
    const double height_m = random_.between(4.2, harder(4.6, 6.5));
    cue(1.8, 1, kFullJumpS);
    end_m_.y += height_m;
    floor(harder(4.5, 3));
    cue(1, 0);
    end_m_.y -= height_m;
    floor(jump_length_m(-height_m));
  }

  Random random_;
  Track track_;
  Vec2 end_m_{-5, 0};
  double hardness_ = 0;
};

}  // namespace

void TrackPlan::declare(Schema<TrackPlan>& schema) {
  schema.add("obstacles", &TrackPlan::obstacles,
             {.min = 1, .max = 100, .help = "seeded: how many. Allow 3 s of duration_s for each"});
  schema.add(
      "difficulty", &TrackPlan::difficulty,
      {.max = 1, .help = "seeded: that of the last obstacle; the first has about a third of it"});
  schema.add(
      "slab_m", &TrackPlan::slab_m,
      {.unit = "m",
       .max = 3,
       .help = "seeded: how thick the ground is; 0 for pits with walls that can be climbed"});
}

Track seeded_track(const TrackPlan& plan, std::uint64_t seed) {
  return TrackLayer(plan, seed).take();
}

}  // namespace feelbench::platformer
