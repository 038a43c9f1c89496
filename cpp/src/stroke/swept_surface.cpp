#include "stroke/swept_surface.hpp"

#include <algorithm>

namespace feelbench {

SweptSurface::SweptSurface(const Camera& camera, std::span<const Vec2> points_px) {
  constexpr double kShortOfOne = 1 - 1e-6;
  facets_.reserve(points_px.size());
  for (std::size_t i = 0; i < points_px.size(); ++i) {
    const Vec3 from_m = camera.point_at(points_px[i > 0 ? i - 1 : 0], camera.near_m);
    const Vec3 to_m = camera.point_at(points_px[i], camera.near_m);
    const Vec3 normal = cross(from_m, to_m - from_m);
    const double size = std::sqrt(dot(normal, normal));
    if (size > 0 || points_px.size() == 1 || i == 1) {
      const Vec3 unit = size > 0 ? normal * (1 / size) : Vec3{};
      const double shrink = kShortOfOne / std::sqrt(std::max(dot(from_m, from_m), dot(to_m, to_m)));
      facets_.push_back(
          {from_m, to_m, unit, cross(from_m, unit) * shrink, cross(unit, to_m) * shrink});
    }
  }
}

bool SweptSurface::cuts(const Sphere& sphere) const {
  return std::ranges::any_of(facets_, [&](const Facet& facet) {
    return std::abs(dot(facet.normal, sphere.centre_m)) <= sphere.radius_m &&
           dot(facet.before, sphere.centre_m) <= sphere.radius_m &&
           dot(facet.after, sphere.centre_m) <= sphere.radius_m && facet_cuts(facet, sphere);
  });
}

/// For a sphere that reaches the facet's plane.
bool SweptSurface::facet_cuts(const Facet& facet, const Sphere& sphere) {
  const auto& [from_m, to_m, normal, before, after] = facet;
  const Vec3 centre_m = sphere.centre_m;
  const bool is_over_it = dot(cross(from_m, centre_m), normal) > 0 &&
                          dot(cross(centre_m, to_m), normal) > 0 &&
                          dot(cross(centre_m - from_m, to_m - from_m), normal) > 0;
  const double past_it = 1 + (std::abs(centre_m.z) + sphere.radius_m) / from_m.z;
  return is_over_it || std::min({squared_distance(centre_m, from_m, to_m),
                                 squared_distance(centre_m, from_m, from_m * past_it),
                                 squared_distance(centre_m, to_m, to_m * past_it)}) <=
                           sphere.radius_m * sphere.radius_m;
}

}  // namespace feelbench
