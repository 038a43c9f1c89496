#include "controllers/solid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace feelbench {
namespace {

double distance_to_line_m(Vec2 from_m, Vec2 to_m, Vec2 point_m) {
  return length(from_m + (to_m - from_m) * nearest_share(from_m, to_m, point_m) - point_m);
}

/// How far along the first line it crosses the second.
std::optional<double> crossing_share(Vec2 from_m, Vec2 to_m, Vec2 a_m, Vec2 b_m) {
  if ((cross(to_m - from_m, a_m - from_m) > 0) == (cross(to_m - from_m, b_m - from_m) > 0)) {
    return std::nullopt;
  }
  const double share = cross(a_m - from_m, b_m - a_m) / cross(to_m - from_m, b_m - a_m);
  return share > 0 && share < 1 ? std::optional(share) : std::nullopt;
}

bool holds(const Triangle& triangle, Vec2 point_m) {
  const auto [a, b, c] = triangle;
  return point_m != a && point_m != b && point_m != c && cross(b - a, point_m - a) >= 0 &&
         cross(c - b, point_m - b) >= 0 && cross(a - c, point_m - c) >= 0;
}

}  // namespace

double nearest_share(Vec2 from_m, Vec2 to_m, Vec2 point_m) {
  const Vec2 way_m = to_m - from_m;
  return std::clamp(dot(point_m - from_m, way_m) / dot(way_m, way_m), 0.0, 1.0);
}

double length_along(std::span<const Vec2> points_m) {
  double total_m = 0;
  for (std::size_t i = 1; i < points_m.size(); ++i) {
    total_m += length(points_m[i] - points_m[i - 1]);
  }
  return total_m;
}

double signed_area_m2(std::span<const Vec2> corners_m) {
  double twice_m2 = 0;
  for (std::size_t i = 0; i < corners_m.size(); ++i) {
    twice_m2 += cross(corners_m[i], corners_m[(i + 1) % corners_m.size()]);
  }
  return twice_m2 / 2;
}

double inner_radius_m(const Triangle& triangle) {
  const auto [a, b, c] = triangle;
  return cross(b - a, c - a) / (length(b - a) + length(c - b) + length(a - c));
}

std::optional<std::size_t> self_crossing(std::span<const Vec2> corners_m) {
  constexpr double kTouchM = 1e-6;
  const std::size_t count = corners_m.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 from_m = corners_m[i];
    const Vec2 to_m = corners_m[(i + 1) % count];
    for (std::size_t j = 0; j < count; ++j) {
      const bool is_own = j == i || j == (i + 1) % count;
      const bool is_apart = j + 1 < i && !is_own;
      if ((!is_own && distance_to_line_m(from_m, to_m, corners_m[j]) < kTouchM) ||
          (is_apart && crossing_share(from_m, to_m, corners_m[j], corners_m[j + 1]))) {
        return i;
      }
    }
  }
  return std::nullopt;
}

bool Solid::contains(Vec2 point_m) const {
  bool is_inside = false;
  for (std::size_t i = 0; i < corners_m.size(); ++i) {
    const Vec2 a_m = corners_m[i] - point_m;
    const Vec2 b_m = corner_m(i + 1) - point_m;
    is_inside = is_inside != ((a_m.y > 0) != (b_m.y > 0) && (cross(a_m, b_m) > 0) == (b_m.y > 0));
  }
  return is_inside;
}

Solid::Spot Solid::nearest_to(Vec2 point_m) const {
  Spot nearest;
  double nearest_m2 = std::numeric_limits<double>::infinity();
  for (std::size_t i = 0; i < corners_m.size(); ++i) {
    const Vec2 to_m = corner_m(i + 1);
    const Vec2 at_m =
        corners_m[i] + (to_m - corners_m[i]) * nearest_share(corners_m[i], to_m, point_m);
    if (const double gap_m2 = dot(at_m - point_m, at_m - point_m); gap_m2 < nearest_m2) {
      nearest = {at_m, i};
      nearest_m2 = gap_m2;
    }
  }
  return nearest;
}

double Solid::distance_m(Vec2 point_m) const { return length(nearest_to(point_m).at_m - point_m); }

double Solid::depth_m(Vec2 from_m, Vec2 to_m) const {
  const auto all_lie = [&](auto beyond) { return std::ranges::all_of(corners_m, beyond); };
  if (all_lie([&](Vec2 it) { return cross(to_m - from_m, it - from_m) >= 0; }) ||
      all_lie([&](Vec2 it) { return cross(to_m - from_m, it - from_m) <= 0; })) {
    return 0;
  }
  std::vector<double> shares = {0, 1};
  for (std::size_t i = 0; i < corners_m.size(); ++i) {
    if (const auto share = crossing_share(from_m, to_m, corners_m[i], corner_m(i + 1))) {
      shares.push_back(*share);
    }
  }
  std::ranges::sort(shares);
  double deepest_m = 0;
  for (std::size_t i = 1; i < shares.size(); ++i) {
    const Vec2 middle_m = from_m + (to_m - from_m) * ((shares[i - 1] + shares[i]) / 2);
    deepest_m = contains(middle_m) ? std::max(deepest_m, distance_m(middle_m)) : deepest_m;
  }
  return deepest_m;
}

std::vector<Triangle> Solid::triangles() const {
  constexpr double kFlatM = 1e-9;
  std::vector<Triangle> found;
  for (Solid rest{corners_m}; rest.corners_m.size() >= 3;) {
    const auto ear_at = [&](std::size_t i) {
      return Triangle{rest.corner_m(i), rest.corner_m(i + 1), rest.corner_m(i + 2)};
    };
    std::size_t best = 0;
    double best_m = -1;
    for (std::size_t i = 0; i < rest.corners_m.size(); ++i) {
      const Triangle ear = ear_at(i);
      // A corner in the middle of a straight edge goes first, and leaves no triangle.
      const bool is_flat = std::abs(inner_radius_m(ear)) < kFlatM;
      const double radius_m = is_flat ? std::numeric_limits<double>::max() : inner_radius_m(ear);
      if (radius_m > std::max(0.0, best_m) &&
          (is_flat ||
           std::ranges::none_of(rest.corners_m, [&](Vec2 it) { return holds(ear, it); }))) {
        best = i;
        best_m = radius_m;
      }
    }
    if (inner_radius_m(ear_at(best)) >= kFlatM) {
      found.push_back(ear_at(best));
    }
    rest.corners_m.erase(rest.corners_m.begin() +
                         static_cast<std::ptrdiff_t>((best + 1) % rest.corners_m.size()));
  }
  return found;
}

}  // namespace feelbench
