#pragma once

#include <span>
#include <vector>

#include "stroke/camera.hpp"

namespace feelbench {

/// The surface that the camera's line of sight sweeps as it follows a stroke, from the near plane
/// outwards. It projects nothing, so it is the judge of the tests that do.
class SweptSurface {
 public:
  SweptSurface(const Camera& camera, std::span<const Vec2> points_px);

  [[nodiscard]] bool cuts(const Sphere& sphere) const;

 private:
  /// The flat part between two lines of sight, which start at these points of the near plane.
  struct Facet {
    Vec3 from_m;
    Vec3 to_m;
    Vec3 normal;  ///< Of no length, if the two coincide.
    // A point's products with these are no more than how far it lies outside each of the two lines.
    Vec3 before;
    Vec3 after;
  };

  static bool facet_cuts(const Facet& facet, const Sphere& sphere);

  std::vector<Facet> facets_;
};

}  // namespace feelbench
