#include "terrain/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>

#include "core/angle.hpp"
#include "terrain/compose.hpp"

// A shape is a profile, with a single peak, of a distance from the origin or from a line.

namespace feelbench {
namespace {

/// A height from 0 to 1, and its derivative.
struct Rise {
  double share = 0;
  double per_m = 0;
};

struct Span {
  double low = 0;
  double high = 0;
};

struct FromOrigin {
  static double distance_m(Vec2 point_m) { return length(point_m); }

  static Vec2 gradient(Vec2 point_m, double distance_m) {
    return point_m / std::max(distance_m, std::numeric_limits<double>::min());
  }

  static Span span(Vec2 from_m, Vec2 to_m) {
    const Vec2 along_m = to_m - from_m;
    const double squared = dot(along_m, along_m);
    const double nearest = squared > 0 ? std::clamp(-dot(from_m, along_m) / squared, 0.0, 1.0) : 0;
    return {length(from_m + along_m * nearest), std::max(length(from_m), length(to_m))};
  }
};

struct FromLine {
  Vec2 direction;

  [[nodiscard]] double distance_m(Vec2 point_m) const { return dot(point_m, direction); }
  [[nodiscard]] Vec2 gradient(Vec2 /*point_m*/, double /*distance_m*/) const { return direction; }

  [[nodiscard]] Span span(Vec2 from_m, Vec2 to_m) const {
    const double from = distance_m(from_m);
    const double to = distance_m(to_m);
    return {std::min(from, to), std::max(from, to)};
  }
};

template <class Measure, class Profile>
class Shape final : public Sampler {
 public:
  Shape(Measure measure, Profile profile, double peak_m, double height_m)
      : measure_(measure), profile_(profile), peak_m_(peak_m), height_m_(height_m) {}

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    const double distance_m = measure_.distance_m(point_m);
    const Rise rise = profile_(distance_m);
    if (rise.per_m == 0) {
      return {height_m_ * rise.share};
    }
    return {height_m_ * rise.share,
            measure_.gradient(point_m, distance_m) * (height_m_ * rise.per_m)};
  }

  /// With no branch, so that the compiler can take two points at a time.
  [[nodiscard]] Patch slopes_at(const Patch& points_m) const override {
    Patch slopes;
    for (std::size_t i = 0; i < slopes.size(); ++i) {
      const double distance_m = measure_.distance_m(points_m[i]);
      slopes[i] =
          measure_.gradient(points_m[i], distance_m) * (height_m_ * profile_(distance_m).per_m);
    }
    return slopes;
  }

  [[nodiscard]] HeightRange range(Vec2 from_m, Vec2 to_m) const override {
    const auto [near_m, far_m] = measure_.span(from_m, to_m);
    const double least = std::min(profile_(near_m).share, profile_(far_m).share);
    const double most = profile_(std::min(std::max(peak_m_, near_m), far_m)).share;
    return {height_m_ * (height_m_ < 0 ? most : least), height_m_ * (height_m_ < 0 ? least : most)};
  }

  [[nodiscard]] bool may_have_hole(Vec2 /*middle_m*/, double /*within_m*/) const override {
    return false;
  }

 private:
  Measure measure_;
  Profile profile_;
  double peak_m_;  ///< A distance at which the profile is highest.
  double height_m_;
};

template <class Measure, class Profile>
SamplerPtr shape_of(Measure measure, Profile profile, double peak_m, double height_m) {
  return std::make_shared<Shape<Measure, Profile>>(measure, profile, peak_m, height_m);
}

/// Rises from `foot_m` over `run_m`, stays level for `top_m`, and drops sheer.
template <class Measure>
SamplerPtr ridge(Measure measure, double foot_m, double run_m, double top_m, double height_m) {
  const auto profile = [=](double distance_m) -> Rise {
    const double up = (distance_m - foot_m) / run_m;
    const double down = 1 - (distance_m - foot_m - run_m - top_m) / kSheerM;
    if (up <= 0 || down <= 0) {
      return {};
    }
    if (up < 1) {
      return {up, 1 / run_m};
    }
    return down < 1 ? Rise{down, -1 / kSheerM} : Rise{1};
  };
  return shape_of(measure, profile, foot_m + run_m, height_m);
}

FromLine facing(double direction_deg) { return {rotated({1, 0}, radians(direction_deg))}; }

/// The sum of copies, evenly round a ring, of a shape that is level at 0 beyond `reach_m`.
class Ringed final : public Sampler {
 public:
  Ringed(SamplerPtr shape, double reach_m, double ring_m, int count)
      : shape_(std::move(shape)), reach_m_(reach_m), ring_m_(ring_m) {
    for (int i = 0; i < count; ++i) {
      centres_m_.push_back(rotated({ring_m, 0}, 2 * std::numbers::pi * i / count));
    }
  }

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    Ground whole;
    for_each_near(point_m, 0, [&](Vec2 centre_m) {
      const Ground ground = shape_->at(point_m - centre_m);
      whole = {whole.height_m + ground.height_m, whole.slope + ground.slope};
    });
    return whole;
  }

  [[nodiscard]] Patch slopes_at(const Patch& points_m) const override {
    const Vec2 middle_m = (points_m.front() + points_m[points_m.size() / 2]) / 2;
    double spread_m2 = 0;
    for (const Vec2 point_m : points_m) {
      spread_m2 = std::max(spread_m2, dot(point_m - middle_m, point_m - middle_m));
    }
    Patch whole;
    for_each_near(middle_m, std::sqrt(spread_m2), [&](Vec2 centre_m) {
      Patch local_m;
      std::ranges::transform(points_m, local_m.begin(), [&](Vec2 it) { return it - centre_m; });
      std::ranges::transform(whole, shape_->slopes_at(local_m), whole.begin(), std::plus());
    });
    return whole;
  }

  [[nodiscard]] HeightRange range(Vec2 from_m, Vec2 to_m) const override {
    HeightRange whole;
    const Vec2 middle_m = (from_m + to_m) / 2;
    for_each_near(middle_m, length(to_m - middle_m), [&](Vec2 centre_m) {
      const HeightRange range = shape_->range(from_m - centre_m, to_m - centre_m);
      whole = {whole.low_m + range.low_m, whole.high_m + range.high_m};
    });
    return whole;
  }

  [[nodiscard]] bool may_have_hole(Vec2 /*middle_m*/, double /*within_m*/) const override {
    return false;
  }

 private:
  /// Visits the centre of each copy that may reach to within some distance of a point.
  template <class Visit>
  void for_each_near(Vec2 point_m, double within_m, Visit visit) const {
    constexpr double kRounding = 1e-9;
    const double near_m = (1 + kRounding) * (reach_m_ + within_m) + kRounding * ring_m_;
    const double inner_m = std::max(0.0, ring_m_ - near_m);
    const double out_m2 = dot(point_m, point_m);
    if (out_m2 < inner_m * inner_m || out_m2 > (ring_m_ + near_m) * (ring_m_ + near_m)) {
      return;
    }
    for (const Vec2 centre_m : centres_m_) {
      if (dot(point_m - centre_m, point_m - centre_m) <= near_m * near_m) {
        visit(centre_m);
      }
    }
  }

  SamplerPtr shape_;
  double reach_m_;
  double ring_m_;
  std::vector<Vec2> centres_m_;
};

class HoleMask final : public Sampler {
 public:
  explicit HoleMask(double radius_m) : radius_m_(radius_m) {}

  [[nodiscard]] Ground at(Vec2 point_m) const override {
    return {.hole = dot(point_m, point_m) < radius_m_ * radius_m_};
  }

  [[nodiscard]] HeightRange range(Vec2 /*from_m*/, Vec2 /*to_m*/) const override { return {}; }

  [[nodiscard]] bool may_have_hole(Vec2 middle_m, double within_m) const override {
    return std::max(std::abs(middle_m.x), std::abs(middle_m.y)) <= radius_m_ + within_m;
  }

 private:
  double radius_m_;
};

}  // namespace

SamplerPtr make_shape(const Bowl& bowl) {
  const auto bowl_of = [&](auto lower_power) {
    const auto profile = [bowl, lower_power](double r_m) -> Rise {
      const double reduced = lower_power(r_m / bowl.radius_m) / bowl.radius_m;
      const bool is_level = r_m >= bowl.radius_m;
      return {is_level ? 1 : reduced * r_m, is_level ? 0 : reduced * bowl.power};
    };
    return shape_of(FromOrigin{}, profile, bowl.radius_m, bowl.height_m);
  };
  // std::pow would take a fifth of a battle in the default bowl.
  return bowl.power == 3
             ? bowl_of([](double q) { return q * q; })
             : bowl_of([power = bowl.power - 1](double q) { return std::pow(q, power); });
}

SamplerPtr make_shape(const Dome& dome) {
  const auto profile = [radius_m = dome.radius_m](double r_m) -> Rise {
    const double per_m = std::numbers::pi / radius_m;
    return r_m < radius_m
               ? Rise{(1 + std::cos(r_m * per_m)) / 2, -std::sin(r_m * per_m) * per_m / 2}
               : Rise{};
  };
  return shape_of(FromOrigin{}, profile, 0, dome.height_m);
}

SamplerPtr make_shape(const Bumps& bumps) {
  constexpr double kGaussianReach = 9;  // Where it falls below a double's precision.
  const bool is_cubic = bumps.profile == BumpProfile::cubic;
  const double reach_m = bumps.radius_m * (is_cubic ? 1 : kGaussianReach);
  const auto profile = [=, radius_m = bumps.radius_m](double r_m) -> Rise {
    if (r_m >= reach_m) {
      return {};
    }
    const double q = r_m / radius_m;
    if (is_cubic) {
      return {1 - q * q * q, -3 * q * q / radius_m};
    }
    const double bell = std::exp(-q * q / 2);
    return {bell, -q * bell / radius_m};
  };
  return std::make_shared<Ringed>(shape_of(FromOrigin{}, profile, 0, bumps.height_m), reach_m,
                                  bumps.ring_m, bumps.count);
}

SamplerPtr make_shape(const Ramp& ramp) {
  const SamplerPtr along = ridge(facing(ramp.direction_deg), 0, ramp.length_m, 0, 1);
  const SamplerPtr across =
      ridge(facing(ramp.direction_deg + 90), -ramp.width_m / 2 - kSheerM, kSheerM, ramp.width_m, 1);
  return scaled(combine(Combination::min, {along, across}), {.z = ramp.height_m});
}

SamplerPtr make_shape(const Wall& wall) {
  return wall.radius_m > 0
             ? ridge(FromOrigin{}, wall.radius_m, wall.run_m, wall.thickness_m, wall.height_m)
             : ridge(facing(wall.direction_deg), 0, wall.run_m, wall.thickness_m, wall.height_m);
}

SamplerPtr make_shape(const Hole& hole) { return std::make_shared<HoleMask>(hole.radius_m); }

}  // namespace feelbench
