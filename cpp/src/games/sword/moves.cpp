#include "games/sword/moves.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/angle.hpp"
#include "games/sword/footwork.hpp"

namespace feelbench::sword {
namespace {

/// How far apart the two are, less the furthest from which a blade can touch the rival.
double range_m(const Sense& sense, Reach reach, double ahead_s) {
  const double opening_m_s = sense.now.rival.velocity_m_s.x - sense.now.own.velocity_m_s.x;
  return sense.now.distance_m() + opening_m_s * ahead_s - reach.blade_m - reach.body_m;
}

/// Runs to hold a range, easing off in time to stop there.
double run_to(double wanted_m, const Sense& sense, Reach reach) {
  constexpr double kFullRunM = 0.4;
  constexpr double kBrakingS = 0.03;
  return std::clamp((range_m(sense, reach, kBrakingS) - wanted_m) / kFullRunM, -1.0, 1.0);
}

/// Keeps the stick going round, down on the side of the rival, and presses in.
class Spin final : public Mind {
 public:
  Spin(const SpinStyle& style, Reach reach) : style_(style), reach_(reach) {}

  Intent decide(const Sense& sense) override {
    const SwordView& sword = sense.now.own.sword;
    if (!turned_at_s_ || -sword.spin_rad_s > kTurningRadS) {
      turned_at_s_ = sense.at_s;
    }
    const bool is_jammed = sense.at_s - *turned_at_s_ > kJammedS;
    const double wanted_m = (sense.now.rival.safe_s > 0 ? style_.safe_range_m : style_.range_m) -
                            style_.weave_m * std::sin(sword.angle_rad);
    const double lag_rad = wrapped(sword.angle_rad - sense.stick_rad);
    return {.run = is_jammed ? -1 : run_to(wanted_m, sense, reach_),
            .turn_rad = -std::max(0.0, radians(style_.most_lag_deg) - lag_rad),
            .pace = style_.pace};
  }

 private:
  static constexpr double kTurningRadS = 4;
  static constexpr double kJammedS = 0.3;

  SpinStyle style_;
  Reach reach_;
  std::optional<double> turned_at_s_;
};

/// Waits at a distance with the sword ready, closes in, strikes and draws back.
class Strike final : public Mind {
 public:
  /// One that `parries` guards the threatened side, and goes in once the blades have met.
  Strike(const StrikeStyle& style, bool parries, Reach reach, Random random)
      : style_(style), parries_(parries), reach_(reach), random_(random) {}

  Intent decide(const Sense& sense) override {
    if (!touches_ || (phase_ == Phase::striking && sense.at_s >= until_s_)) {
      get_ready(sense);
    }
    if (parries_ && phase_ == Phase::waiting) {
      side_ = threatened_side(sense.now.rival.sword);
    }
    const Vec2 rival_m = sense.now.rival.position_m - sense.now.own.position_m;
    const double stick_rad = wrapped(sense.stick_rad - std::atan2(rival_m.y, rival_m.x));
    const double to_ready_rad = side_ * radians(style_.ready_deg) - stick_rad;
    advance(sense, std::abs(to_ready_rad) < radians(20));

    const bool waiting = phase_ == Phase::waiting;
    const bool striking = phase_ == Phase::striking;
    return {.run = run_to(waiting ? style_.ready_range_m : style_.closest_m, sense, reach_),
            .jump = leaps_ && !waiting,
            .turn_rad = striking ? side_ * radians(style_.strike_deg) - stick_rad : to_ready_rad,
            .tilt = striking ? 1 : style_.ready_tilt};
  }

 private:
  enum class Phase : std::uint8_t { waiting, closing, striking };

  /// 1 for above. A blade that is going round threatens from the side that it is coming down.
  static double threatened_side(const SwordView& rival) {
    constexpr double kSwingingRadS = 5;
    const double sign =
        std::abs(rival.spin_rad_s) > kSwingingRadS ? rival.spin_rad_s : std::sin(rival.angle_rad);
    return sign < 0 ? -1 : 1;
  }

  void get_ready(const Sense& sense) {
    phase_ = Phase::waiting;
    until_s_ = sense.at_s + style_.patience_s * random_.unit();
    side_ = random_.unit() < style_.high_share ? 1 : -1;
    leaps_ = random_.unit() < style_.leap_share;
    touches_ = sense.seen.touches;
  }

  void advance(const Sense& sense, bool is_ready) {
    const bool has_parried = parries_ && sense.seen.touches != touches_;
    const bool can_hurt = sense.now.rival.safe_s <= style_.lead_s;
    if (phase_ == Phase::striking || !is_ready || !can_hurt) {
      return;
    }
    if (has_parried || sense.at_s >= until_s_) {
      phase_ = Phase::closing;
    }
    const bool holds_guard = parries_ && phase_ == Phase::waiting;
    if (!holds_guard && range_m(sense, reach_, style_.lead_s) <= style_.strike_range_m) {
      phase_ = Phase::striking;
      until_s_ = sense.at_s + style_.strike_s;
    }
  }

  StrikeStyle style_;
  bool parries_;
  Reach reach_;
  Random random_;
  Phase phase_ = Phase::waiting;
  double until_s_ = 0;
  double side_ = 1;
  bool leaps_ = false;
  std::optional<double> touches_;  ///< As it last got ready.
};

std::unique_ptr<Mind> make_swordplay(DuelMove move, const Tactics& tactics, Reach reach,
                                     Random random) {
  switch (move) {
    case DuelMove::block:
      return std::make_unique<Strike>(tactics.block, true, reach, random);
    case DuelMove::swing:
      return std::make_unique<Strike>(tactics.swing, false, reach, random);
    case DuelMove::thrust:
      return std::make_unique<Strike>(tactics.thrust, false, reach, random);
    case DuelMove::spin:
      break;
  }
  return std::make_unique<Spin>(tactics.spin, reach);
}

}  // namespace

Reach Reach::of(const DuellistTuning& tuning) {
  const character::Build build = tuning.combat ? tuning.combat->build() : character::Build{};
  return {tuning.sword.reach_m + tuning.sword.blade_length_m, build.size_m.x / 2};
}

std::unique_ptr<Mind> make_move(DuelMove move, const Tactics& tactics, Reach reach, Random random) {
  if (!tactics.terrain) {
    return make_swordplay(move, tactics, reach, random);
  }
  const Random of_feet(random.below(1ULL << 53U), "feet");
  return with_footwork(make_swordplay(move, tactics, reach, random),
                       tactics.terrain->at(static_cast<std::size_t>(move)), of_feet);
}

}  // namespace feelbench::sword
