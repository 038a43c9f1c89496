#include <algorithm>
#include <numbers>

#include "core/angle.hpp"
#include "feelbench/stroke.hpp"
#include "stroke/checks.hpp"

namespace feelbench {
namespace {

constexpr double kUprightRad = std::numbers::pi / 2;

/// Sums over the points, about their mean.
struct Scatter {
  explicit Scatter(std::span<const Vec2> points) {
    // Measured from the first point, a stroke along an axis has exactly no spread across it.
    Vec2 mean;
    for (const Vec2 point : points) {
      mean = mean + (point - points.front());
    }
    mean = mean / static_cast<double>(points.size());
    double order = 0;
    for (const Vec2 point : points) {
      const Vec2 offset = point - points.front() - mean;
      xx += offset.x * offset.x;
      yy += offset.y * offset.y;
      xy += offset.x * offset.y;
      drift = drift + offset * order++;
    }
  }

  double xx = 0;
  double yy = 0;
  double xy = 0;
  Vec2 drift;  ///< The way that later points lie from earlier ones.
};

double ols_rad(const Scatter& scatter, Vec2 chord) {
  constexpr double kSnapRad = 0.1;
  const double slope_rad = scatter.xx > 0 ? std::atan(scatter.xy / scatter.xx) : kUprightRad;
  if (kUprightRad - std::abs(slope_rad) < kSnapRad) {
    return chord.y < 0 ? -kUprightRad : kUprightRad;
  }
  // A steep line takes its sign from the top or the bottom, and a shallow one from right or left.
  const double travel = std::abs(slope_rad) > kUprightRad / 2 ? chord.y * slope_rad : chord.x;
  return travel < 0 ? wrapped(slope_rad + std::numbers::pi) : slope_rad;
}

double tls_rad(const Scatter& scatter, Vec2 chord) {
  constexpr double kRounding = 1e-9;
  const double axis_rad = std::atan2(2 * scatter.xy, scatter.xx - scatter.yy) / 2;
  double travel = dot(chord, heading(axis_rad));
  if (std::abs(travel) <= kRounding * length(chord)) {
    travel = dot(scatter.drift, heading(axis_rad));
  }
  return travel < 0 ? wrapped(axis_rad + std::numbers::pi) : axis_rad;
}

}  // namespace

std::optional<double> fit_stroke(std::span<const Vec2> points_px, StrokeFit fit) {
  check_stroke(points_px);
  if (std::ranges::all_of(points_px, [&](Vec2 point) { return point == points_px.front(); })) {
    return std::nullopt;
  }
  const Vec2 chord = points_px.back() - points_px.front();
  if (fit == StrokeFit::endpoints) {
    return chord == Vec2{} ? std::nullopt : std::optional(std::atan2(chord.y, chord.x));
  }
  return (fit == StrokeFit::ols ? ols_rad : tls_rad)(Scatter(points_px), chord);
}

}  // namespace feelbench
