#include "games/tops/wall_probe.hpp"

#include <algorithm>
#include <cmath>

namespace feelbench::tops {
namespace {

constexpr int kLineSamples = 7;
constexpr double kLineStartInSteps = -0.2;

Vec2 normal_at(const Sampler& terrain, const Path& path, double distance_m) {
  const Vec2 slope = terrain.at(path.at(distance_m)).slope;
  // A smoothed normal map can hide a face that the heights have.
  return dot(slope, path.direction) > 0 ? -slope / length(slope) : -path.direction;
}

/// A sample may land on a wall's flat top, so this narrows down to its face for the normal.
WallHit hit_between(const Sampler& terrain, const Stride& stride, double clear_m, double blocked_m,
                    double level_m) {
  while (blocked_m - clear_m > kPathResolutionM) {
    const double middle_m = (clear_m + blocked_m) / 2;
    (terrain.at(stride.path.at(middle_m)).height_m > level_m ? blocked_m : clear_m) = middle_m;
  }
  return {std::clamp(blocked_m - stride.radius_m, 0.0, stride.length_m),
          normal_at(terrain, stride.path, blocked_m)};
}

/// As in the game, the samples are held against the top's height before the ground has raised it.
std::optional<WallHit> sample_ahead(const Sampler& terrain, const Stride& stride, int samples) {
  const double level_m = std::max(stride.start_z_m, stride.end_z_m) + stride.clearance_m;
  const double far_m = stride.length_m + stride.radius_m;
  const double gap_m = (far_m - kLineStartInSteps * stride.length_m) / (kLineSamples - 1);
  constexpr double kRoundingM = 1e-9;
  if (samples > 1 && terrain.has_quick_range() &&
      terrain.range(stride.path.start_m, stride.path.at(far_m)).high_m < level_m - kRoundingM) {
    return std::nullopt;
  }
  double clear_m = 0;
  for (int back = samples - 1; back >= 0; --back) {
    const double distance_m = far_m - back * gap_m;
    if (distance_m <= 0) {
      continue;  // The top has already come down from there.
    }
    if (terrain.at(stride.path.at(distance_m)).height_m > level_m) {
      return hit_between(terrain, stride, clear_m, distance_m, level_m);
    }
    clear_m = distance_m;
  }
  return std::nullopt;
}

/// Clears a stretch at a time: the lowest that the top can be in it, against all that it could see
/// from there. A stretch that cannot be cleared is halved, until it is the point of contact.
std::optional<WallHit> sweep(const Sampler& terrain, const Stride& stride) {
  const Path& path = stride.path;
  const auto flight_z_m = [&](double distance_m) {
    return std::lerp(stride.start_z_m, stride.end_z_m, distance_m / stride.length_m);
  };
  double stretch_m = stride.length_m;
  for (double from_m = 0; from_m < stride.length_m;) {
    const double to_m = std::min(stride.length_m, from_m + stretch_m);
    const double lowest_m = std::max(terrain.range(path.at(from_m), path.at(to_m)).low_m,
                                     std::min(flight_z_m(from_m), flight_z_m(to_m)));
    const std::optional<double> face_m =
        first_above(terrain, path, from_m, to_m + stride.radius_m, lowest_m + stride.clearance_m);
    if (!face_m) {
      from_m = to_m;
      stretch_m *= 2;
    } else if (stretch_m > kPathResolutionM) {
      stretch_m /= 2;
    } else {
      return WallHit{from_m, normal_at(terrain, path, *face_m)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<WallHit> find_wall(Probe probe, const Sampler& terrain, const Stride& stride) {
  if (probe == Probe::none || stride.length_m == 0) {
    return std::nullopt;
  }
  return probe == Probe::swept
             ? sweep(terrain, stride)
             : sample_ahead(terrain, stride, probe == Probe::line ? kLineSamples : 1);
}

}  // namespace feelbench::tops
