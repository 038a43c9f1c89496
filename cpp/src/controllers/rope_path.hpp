#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "controllers/solid.hpp"
#include "feelbench/rope.hpp"

namespace feelbench {

enum class LengthMetric : std::uint8_t { euclidean, manhattan };

/// A point counts as on a line within this much of a cross product: a nanometre, at a metre.
inline constexpr double kOnLineM2 = 1e-9;

enum class Wrapping : std::uint8_t {
  swept,      ///< Every corner that the rope sweeps over, in the order met.
  unordered,  ///< The same corners, in the order stored.
  sampled,    ///< Only what the rope is found to cut after the move.
};

double length_in(LengthMetric metric, Vec2 way_m);

/// The way that a taut rope lies among solids, as its two ends move.
///
/// Moving an end looks only at the bend next to it, so inner bends cost nothing.
class RopePath {
 public:
  enum End : std::uint8_t { kHook, kPlayer };

  /// It starts straight, so no solid may lie between the ends.
  RopePath(std::span<const Solid> solids, Vec2 hook_m, Vec2 player_m,
           LengthMetric metric = LengthMetric::euclidean);

  Wrapping wrapping = Wrapping::swept;

  /// Along a straight line that enters no solid. Returns the number of wraps and unwraps.
  int move(End end, Vec2 to_m);

  /// Catches up with the solids of these indices, which have moved a little, and with a hook that
  /// has gone along with them. No solid may have run over an end. Returns as move() does.
  int follow(std::span<const std::size_t> moved, Vec2 hook_m);

  [[nodiscard]] LengthMetric metric() const { return metric_; }
  [[nodiscard]] Vec2 end_m(End end) const { return ends_m_[end]; }
  /// What an end swings about: its nearest bend, or else the other end.
  [[nodiscard]] Vec2 pivot_m(End end) const { return point_from(end, 0); }
  [[nodiscard]] std::size_t bends() const { return bends_.size(); }

  /// Counting from the hook, at 0, to the player, at bends() + 1.
  [[nodiscard]] Vec2 point_m(std::size_t point) const {
    return point == 0 ? ends_m_[kHook] : point_from(kHook, point - 1);
  }
  /// The index of the solid that a point lies on. It must be a bend.
  [[nodiscard]] std::size_t solid_at(std::size_t point) const {
    return owners_[bends_[point - 1].horn].solid;
  }

  /// If the ends were there instead, with the same bends.
  [[nodiscard]] double length_m(const std::array<Vec2, 2>& ends_m) const;
  [[nodiscard]] double length_m() const { return length_m(ends_m_); }

  /// From the hook to the player.
  [[nodiscard]] std::vector<Vec2> points_m() const;

 private:
  /// A convex corner of a solid.
  struct Horn {
    Vec2 at_m;
    Vec2 back_m;  ///< Along its two edges.
    Vec2 on_m;
  };

  struct HornOwner {
    std::size_t solid = 0;
    std::size_t corner = 0;
  };

  struct Bend {
    Vec2 at_m;
    double side = 0;     ///< 1 if the rope turns left there, on its way to the player.
    double along_m = 0;  ///< From no particular start.
    std::size_t horn = 0;
  };

  struct Catch {
    double share = 0;  ///< Of the move.
    Vec2 at_m;
    double side = 0;
    std::size_t horn = 0;
  };

  class Drift;

  [[nodiscard]] Horn horn_of(HornOwner owner) const;
  /// The first of a solid's, and the one after its last.
  [[nodiscard]] std::pair<std::size_t, std::size_t> horns_of(std::size_t solid) const {
    return {first_horns_[solid], first_horns_[solid + 1]};
  }
  [[nodiscard]] Vec2 point_from(End end, std::size_t bends_in) const;
  [[nodiscard]] std::optional<Catch> swept_catch(Vec2 pivot_m, Vec2 from_m, Vec2 to_m) const;
  [[nodiscard]] std::optional<Catch> sampled_catch(Vec2 pivot_m, Vec2 from_m, Vec2 to_m) const;
  [[nodiscard]] std::optional<double> release_share(End end, Vec2 to_m) const;
  void add_bend(End end, const Catch& caught);

  std::span<const Solid> solids_;
  LengthMetric metric_;
  std::vector<Horn> horns_;
  std::vector<HornOwner> owners_;            ///< Of each horn.
  std::vector<std::size_t> first_horns_{0};  ///< Of each solid, and then their number.
  std::vector<Horn> next_horns_;             ///< Where follow() is taking them.
  std::array<Vec2, 2> ends_m_;
  std::deque<Bend> bends_;
};

/// A rope that starts taut along a path, which may already have bends. Its solids must outlive it.
WrappingRope rope_along(RopePath path, const RopeSpring& spring);

}  // namespace feelbench
