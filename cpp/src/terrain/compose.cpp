#include "terrain/compose.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace feelbench {
namespace {

class Combined final : public Sampler {
 public:
  Combined(Combination how, std::vector<SamplerPtr> parts)
      : Sampler(std::ranges::all_of(parts, &Sampler::has_quick_range)),
        how_(how),
        parts_(std::move(parts)) {}

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    Ground whole = parts_.front()->at(point_m);
    for (const SamplerPtr& part : std::span(parts_).subspan(1)) {
      const Ground ground = part->at(point_m);
      const double height_m = join(whole.height_m, ground.height_m);
      if (how_ == Combination::add) {
        whole.slope = whole.slope + ground.slope;
      } else if (height_m != whole.height_m) {
        whole.slope = ground.slope;
      }
      whole.height_m = height_m;
      whole.hole = whole.hole || ground.hole;
    }
    return whole;
  }

  [[nodiscard]] Patch slopes_at(const Patch& points_m) const override {
    if (how_ != Combination::add) {
      return Sampler::slopes_at(points_m);
    }
    Patch whole = parts_.front()->slopes_at(points_m);
    for (const SamplerPtr& part : std::span(parts_).subspan(1)) {
      std::ranges::transform(whole, part->slopes_at(points_m), whole.begin(), std::plus());
    }
    return whole;
  }

  [[nodiscard]] HeightRange range(Vec2 from_m, Vec2 to_m) const override {
    HeightRange whole = parts_.front()->range(from_m, to_m);
    for (const SamplerPtr& part : std::span(parts_).subspan(1)) {
      const HeightRange range = part->range(from_m, to_m);
      whole = {join(whole.low_m, range.low_m), join(whole.high_m, range.high_m)};
    }
    return whole;
  }

  [[nodiscard]] bool may_have_hole(Vec2 middle_m, double within_m) const override {
    return std::ranges::any_of(
        parts_, [&](const SamplerPtr& part) { return part->may_have_hole(middle_m, within_m); });
  }

 private:
  [[nodiscard]] double join(double a_m, double b_m) const {
    if (how_ == Combination::add) {
      return a_m + b_m;
    }
    return how_ == Combination::min ? std::min(a_m, b_m) : std::max(a_m, b_m);
  }

  Combination how_;
  std::vector<SamplerPtr> parts_;
};

/// Scaled, and then moved.
class Placed final : public Sampler {
 public:
  Placed(SamplerPtr terrain, Scale scale, Move move)
      : Sampler(terrain->has_quick_range()),
        terrain_(std::move(terrain)),
        scale_(scale),
        move_(move) {}

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    const auto [height_m, slope, hole] = terrain_->at(local(point_m));
    return {raised(height_m), Vec2{slope.x / scale_.x, slope.y / scale_.y} * scale_.z, hole};
  }

  [[nodiscard]] HeightRange range(Vec2 from_m, Vec2 to_m) const override {
    const auto [low_m, high_m] = terrain_->range(local(from_m), local(to_m));
    return {raised(scale_.z < 0 ? high_m : low_m), raised(scale_.z < 0 ? low_m : high_m)};
  }

  [[nodiscard]] bool may_have_hole(Vec2 middle_m, double within_m) const override {
    return terrain_->may_have_hole(local(middle_m),
                                   within_m / std::min(std::abs(scale_.x), std::abs(scale_.y)));
  }

 private:
  [[nodiscard]] Vec2 local(Vec2 point_m) const {
    return {(point_m.x - move_.x_m) / scale_.x, (point_m.y - move_.y_m) / scale_.y};
  }

  [[nodiscard]] double raised(double height_m) const { return height_m * scale_.z + move_.z_m; }

  SamplerPtr terrain_;
  Scale scale_;
  Move move_;
};

class Bounded final : public Sampler {
 public:
  Bounded(SamplerPtr terrain, double side_m)
      : Sampler(terrain->has_quick_range()), terrain_(std::move(terrain)), reach_m_(side_m / 2) {}

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    Ground ground = terrain_->at(point_m);
    ground.hole = ground.hole || std::max(std::abs(point_m.x), std::abs(point_m.y)) > reach_m_;
    return ground;
  }

  [[nodiscard]] Patch slopes_at(const Patch& points_m) const override {
    return terrain_->slopes_at(points_m);
  }

  [[nodiscard]] HeightRange range(Vec2 from_m, Vec2 to_m) const override {
    return terrain_->range(from_m, to_m);
  }

  [[nodiscard]] bool may_have_hole(Vec2 middle_m, double within_m) const override {
    return std::max(std::abs(middle_m.x), std::abs(middle_m.y)) + within_m > reach_m_ ||
           terrain_->may_have_hole(middle_m, within_m);
  }

 private:
  SamplerPtr terrain_;
  double reach_m_;
};

}  // namespace

SamplerPtr combine(Combination how, std::vector<SamplerPtr> parts) {
  return std::make_shared<Combined>(how, std::move(parts));
}

SamplerPtr moved(SamplerPtr terrain, Move move) {
  return std::make_shared<Placed>(std::move(terrain), Scale{}, move);
}

SamplerPtr scaled(SamplerPtr terrain, Scale scale) {
  if (scale.x == 1 && scale.y == 1 && scale.z == 1) {
    return terrain;
  }
  return std::make_shared<Placed>(std::move(terrain), scale, Move{});
}

SamplerPtr bounded(SamplerPtr terrain, double side_m) {
  return std::make_shared<Bounded>(std::move(terrain), side_m);
}

}  // namespace feelbench
