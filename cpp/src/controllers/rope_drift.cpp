// How a rope's path follows solids that move.

#include <algorithm>

#include "controllers/rope_path.hpp"

namespace feelbench {

/// One step, in which each corner and the hook go evenly along a straight line. Any stretch of the
/// rope can then catch a corner, and any bend can let go. Those events are taken in time order.
class RopePath::Drift {
 public:
  Drift(RopePath& path, std::span<const std::size_t> moved, Vec2 hook_m)
      : path_(path), moved_(moved), hook_m_(hook_m) {}

  /// Returns false if there is none left.
  bool take_next_event() {
    first_.reset();
    for (std::size_t point = 0; point <= path_.bends(); ++point) {
      look_along(point);
      if (point > 0) {
        look_at_bend(point);
      }
    }
    if (!first_) {
      return false;
    }
    const auto after = path_.bends_.begin() + static_cast<std::ptrdiff_t>(first_->point);
    if (first_->caught) {
      path_.bends_.insert(after, *first_->caught);
    } else {
      path_.bends_.erase(after - 1);
    }
    now_ = first_->share;
    return true;
  }

 private:
  /// Where a point is as the step starts and as it ends.
  struct Way {
    Vec2 from_m;
    Vec2 to_m;

    [[nodiscard]] Vec2 at(double share) const {
      return share == 1 ? to_m : from_m + (to_m - from_m) * share;
    }

    /// Whether it comes within a millimetre of that range of x.
    [[nodiscard]] bool comes_between(double left_m, double right_m) const {
      constexpr double kSlackM = 0.001;
      return std::max(from_m.x, to_m.x) > left_m - kSlackM &&
             std::min(from_m.x, to_m.x) < right_m + kSlackM;
    }
  };

  /// A stretch of rope, and a corner that may cross it.
  struct Crossing {
    Way from;
    Way to;
    Way corner;

    /// Positive while the corner is on the left.
    [[nodiscard]] double left_m2(double share) const {
      return cross(to.at(share) - from.at(share), corner.at(share) - from.at(share));
    }

    /// When the corner leaves a side, which it is not on at the end, if it is then on the stretch.
    [[nodiscard]] std::optional<double> leaves(double side, double now) const {
      constexpr int kHalvings = 52;
      double later = 1;
      for (int i = 0; i < kHalvings && side * left_m2(now) > 0; ++i) {
        const double middle = (now + later) / 2;
        (side * left_m2(middle) >= 0 ? now : later) = middle;
      }
      const bool is_between = dot(corner.at(now) - from.at(now), to.at(now) - corner.at(now)) > 0;
      return is_between ? std::optional(now) : std::nullopt;
    }
  };

  struct Event {
    double share = 0;
    std::size_t point = 0;       ///< The bend that lets go, or the one before a new bend.
    std::optional<Bend> caught;  ///< The new bend.
  };

  [[nodiscard]] Way way_of_horn(std::size_t horn) const {
    return {path_.horns_[horn].at_m, path_.next_horns_[horn].at_m};
  }

  [[nodiscard]] Way way_of(std::size_t point) const {
    if (point == 0) {
      return {path_.ends_m_[kHook], hook_m_};
    }
    return point > path_.bends() ? Way{path_.ends_m_[kPlayer], path_.ends_m_[kPlayer]}
                                 : way_of_horn(path_.bends_[point - 1].horn);
  }

  void offer(const Event& event) {
    if (!first_ || event.share < first_->share) {
      first_ = event;
    }
  }

  /// At the stretch that starts at a point. One that lies still can only be met by what moves.
  void look_along(std::size_t point) {
    const Way from = way_of(point);
    const Way to = way_of(point + 1);
    const auto [left_m, right_m] =
        std::minmax({from.from_m.x, from.to_m.x, to.from_m.x, to.to_m.x});
    const auto look_at = [&](std::size_t first, std::size_t end) {
      for (std::size_t horn = first; horn < end; ++horn) {
        if (const Way corner = way_of_horn(horn); corner.comes_between(left_m, right_m)) {
          look_at_horn(point, {from, to, corner}, horn);
        }
      }
    };
    if (from.from_m != from.to_m || to.from_m != to.to_m) {
      look_at(0, path_.horns_.size());
      return;
    }
    for (const std::size_t solid : moved_) {
      const auto [first, end] = path_.horns_of(solid);
      look_at(first, end);
    }
  }

  /// As in swept_catch(), a corner catches the rope only if its solid lies behind it.
  void look_at_horn(std::size_t point, const Crossing& crossing, std::size_t horn) {
    const double last_m2 = crossing.left_m2(1);
    const double side = last_m2 < 0 ? 1 : -1;
    if (last_m2 == 0 || side * crossing.left_m2(now_) < -kOnLineM2) {
      return;
    }
    if (const std::optional<double> share = crossing.leaves(side, now_)) {
      const Vec2 along_m = crossing.to.at(*share) - crossing.from.at(*share);
      const auto is_behind = [&](Vec2 Horn::* edge) {
        const Way edge_m{path_.horns_[horn].*edge, path_.next_horns_[horn].*edge};
        return side * cross(along_m, edge_m.at(*share)) >= -kOnLineM2;
      };
      if (is_behind(&Horn::back_m) && is_behind(&Horn::on_m)) {
        offer({*share, point, Bend{.side = side, .horn = horn}});
      }
    }
  }

  void look_at_bend(std::size_t point) {
    const Crossing crossing{way_of(point - 1), way_of(point + 1), way_of(point)};
    const double side = path_.bends_[point - 1].side;
    if (side * crossing.left_m2(1) > 0) {
      if (const std::optional<double> share = crossing.leaves(-side, now_)) {
        offer({*share, point});
      }
    }
  }

  RopePath& path_;
  std::span<const std::size_t> moved_;
  Vec2 hook_m_;
  double now_ = 0;  ///< As a share of the step.
  std::optional<Event> first_;
};

int RopePath::follow(std::span<const std::size_t> moved, Vec2 hook_m) {
  constexpr int kMostEvents = 100;  // Corners that are exactly in line could take turns for ever.
  if (next_horns_.empty()) {
    next_horns_ = horns_;
  }
  const auto for_each_horn = [&](auto visit) {
    for (const std::size_t solid : moved) {
      for (auto [horn, end] = horns_of(solid); horn < end; ++horn) {
        visit(horn);
      }
    }
  };
  for_each_horn([&](std::size_t horn) { next_horns_[horn] = horn_of(owners_[horn]); });
  int events = 0;
  for (Drift drift(*this, moved, hook_m); events < kMostEvents && drift.take_next_event();) {
    ++events;
  }
  for_each_horn([&](std::size_t horn) { horns_[horn] = next_horns_[horn]; });
  ends_m_[kHook] = hook_m;
  for (std::size_t i = 0; i < bends_.size(); ++i) {
    Bend& bend = bends_[i];
    bend.at_m = horns_[bend.horn].at_m;
    bend.along_m =
        i == 0 ? 0 : bends_[i - 1].along_m + length_in(metric_, bend.at_m - bends_[i - 1].at_m);
  }
  return events;
}

}  // namespace feelbench
