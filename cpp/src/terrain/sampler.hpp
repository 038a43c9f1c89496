#pragma once

#include <array>
#include <memory>
#include <optional>

#include "feelbench/vec2.hpp"

namespace feelbench {

/// The terrain at one point.
struct Ground {
  double height_m = 0;
  Vec2 slope;  ///< The gradient of the height: it points uphill.
  bool hole = false;
};

struct HeightRange {
  double low_m = 0;
  double high_m = 0;
};

/// Eight points that lie near each other, or the slopes at those.
using Patch = std::array<Vec2, 8>;

/// Terrain over the whole plane, from a formula or an image. It is immutable, so threads share it.
class Sampler {
 public:
  virtual ~Sampler() = default;

  [[nodiscard]] virtual Ground at(Vec2 point_m) const = 0;

  /// As at() gives them. Shapes take far less time over all at once.
  [[nodiscard]] virtual Patch slopes_at(const Patch& points_m) const;

  /// Holds every height along a segment. It may be wider, but closes in as the segment shrinks.
  [[nodiscard]] virtual HeightRange range(Vec2 from_m, Vec2 to_m) const = 0;

  /// Whether range() costs no more for a longer segment. With an image in it, it does.
  [[nodiscard]] bool has_quick_range() const { return has_quick_range_; }

  /// False only if no point within that distance of another, along either axis, is a hole.
  [[nodiscard]] virtual bool may_have_hole(Vec2 /*middle_m*/, double /*within_m*/) const {
    return true;
  }

 protected:
  explicit Sampler(bool has_quick_range = true) : has_quick_range_(has_quick_range) {}

 private:
  bool has_quick_range_;
};

using SamplerPtr = std::shared_ptr<const Sampler>;

/// A straight path, measured in metres from its start.
struct Path {
  Vec2 start_m;
  Vec2 direction;

  [[nodiscard]] Vec2 at(double distance_m) const { return start_m + direction * distance_m; }
};

/// How finely first_above() resolves a path.
inline constexpr double kPathResolutionM = 1e-4;

/// The first distance, between two along a path, at which the ground is higher than `level_m`.
///
/// It passes over a stretch only once Sampler::range() has shown it to be clear, so nothing wider
/// than kPathResolutionM is missed, however long the path.
std::optional<double> first_above(const Sampler& terrain, const Path& path, double from_m,
                                  double to_m, double level_m);

}  // namespace feelbench
