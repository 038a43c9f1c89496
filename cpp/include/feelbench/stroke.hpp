#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "feelbench/vec2.hpp"

// The geometry of a slice drawn on a screen. Coordinates are pixels, within 1e9 of the origin. A
// stroke has up to 100,000 points. Anything else, NaN included, throws BadInput.

namespace feelbench {

enum class StrokeFit : std::uint8_t {
  ols,        ///< Gravity Blade's: least squares of y on x, snapped to vertical within 0.1 rad.
  tls,        ///< Total least squares, which treats every direction alike.
  endpoints,  ///< From the first point to the last.
};

/// A stroke's direction of travel, from -π to π, turning from x towards y. Nothing if the points
/// all coincide, or for `endpoints` if the first and last do.
std::optional<double> fit_stroke(std::span<const Vec2> points_px, StrokeFit fit = StrokeFit::tls);

/// What a stroke can hit, laid out for vector instructions.
class Circles {
 public:
  static constexpr std::size_t kMost = 10'000'000;

  void add(Vec2 centre_px, double radius_px);
  /// Keeps its memory.
  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Vec2 centre_px(std::size_t index) const { return {x_[index], y_[index]}; }
  [[nodiscard]] double radius_px(std::size_t index) const { return radii_[index]; }

 private:
  friend struct CircleColumns;

  std::vector<double> x_;
  std::vector<double> y_;
  std::vector<double> radii_;
  std::size_t size_ = 0;
};

/// Replaces `hits` with the indices, in order, of the circles that a stroke touches or lies in. A
/// single point counts as a stroke.
void exact_hits(std::span<const Vec2> points_px, const Circles& circles,
                std::vector<std::uint32_t>& hits);

struct Quadrangulation {
  bool upright =
      false;  ///< Swaps x and y. The game does if the stroke's fit is nearer upright than level.
  double padding_px = 20;
};

/// The same by Gravity Blade's test: a centre must lie strictly within a segment's range of x, and
/// within its radius and the padding of that segment's first y.
void quadrangulation_hits(std::span<const Vec2> points_px, const Circles& circles,
                          const Quadrangulation& options, std::vector<std::uint32_t>& hits);

}  // namespace feelbench
