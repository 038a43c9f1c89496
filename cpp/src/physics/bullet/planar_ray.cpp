#include "physics/bullet/planar_ray.hpp"

#include <btBulletCollisionCommon.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "physics/bullet/narrow.hpp"

namespace feelbench {
namespace {

using Ray = btCollisionWorld::ClosestRayResultCallback;

/// What is left of a swath's middle line, in a body's own frame, behind each of the faces so far.
struct Clipped {
  /// Clips it by a box or a polygon, grown by the swath's radius. Other shapes have no faces.
  Clipped(const Swath& swath, const btCollisionObject& body)
      : from_m(flatten(body.getWorldTransform().invXform(swath.from))),
        to_m(flatten(body.getWorldTransform().invXform(swath.to))) {
    const btCollisionShape& shape = *body.getCollisionShape();
    if (shape.getShapeType() == BOX_SHAPE_PROXYTYPE) {
      by(static_cast<const btBoxShape&>(shape), swath.radius_m);
    } else if (shape.getShapeType() == CONVEX_HULL_SHAPE_PROXYTYPE) {
      by(static_cast<const btConvexHullShape&>(shape), swath.radius_m);
    } else {
      has_faces = false;
    }
  }

  /// The face lies that far out along its normal.
  void by_face(Vec2 face, double out_m) {
    const double before_m = dot(face, from_m) - out_m;
    const double after_m = dot(face, to_m) - out_m;
    if (before_m > 0 && after_m > 0) {
      leaves = -1;
    } else if (before_m > 0) {
      if (const double share = before_m / (before_m - after_m); share > enters) {
        enters = share;
        normal = face;
      }
    } else if (after_m > 0) {
      leaves = std::min(leaves, before_m / (before_m - after_m));
    }
  }

  void by(const btBoxShape& box, double grown_m) {
    const Vec2 half_m = flatten(box.getHalfExtentsWithMargin()) + Vec2{grown_m, grown_m};
    by_face({0, 1}, half_m.y);
    by_face({0, -1}, half_m.y);
    by_face({1, 0}, half_m.x);
    by_face({-1, 0}, half_m.x);
  }

  /// Each corner is there twice, in front of the plane and behind it.
  void by(const btConvexHullShape& hull, double grown_m) {
    const btVector3* points = hull.getUnscaledPoints();
    Vec2 last_m = flatten(points[hull.getNumPoints() - 1]);
    for (int i = 0; i < hull.getNumPoints() && leaves >= 0; i += 2) {
      const Vec2 corner_m = flatten(points[i]);
      if (const Vec2 edge_m = corner_m - std::exchange(last_m, corner_m); edge_m != Vec2{}) {
        const Vec2 face = Vec2{edge_m.y, -edge_m.x} / length(edge_m);
        by_face(face, dot(face, corner_m) + hull.getMarginNonVirtual() + grown_m);
      }
    }
  }

  Vec2 from_m;
  Vec2 to_m;
  bool has_faces = true;
  double enters = 0;  ///< It stays 0 for a line that starts inside.
  double leaves = 1;
  Vec2 normal;
};

/// Finds the bodies whose bounds a swath meets.
class Walk {
 public:
  explicit Walk(const Swath& swath)
      : middle_m_((swath.from + swath.to) / 2),
        half_way_m_((swath.to - swath.from) / 2),
        size_m_(half_way_m_.absolute()),
        bounds_(btDbvtVolume::FromCE(middle_m_, size_m_)),
        width_m2_((size_m_.x() + size_m_.y()) * (swath.radius_m + kRoundingM)) {
    bounds_.Expand(btVector3(1, 1, 0) * (swath.radius_m + kRoundingM));
  }

  /// Stops as soon as `is_found` says so of one.
  template <class Test>
  [[nodiscard]] bool any_in(const BroadPhase& broad_phase, const Test& is_found) const {
    return std::ranges::any_of(broad_phase.m_sets, [&](const btDbvt& tree) {
      return tree.m_root != nullptr && meets(*tree.m_root) && any_below(*tree.m_root, is_found);
    });
  }

 private:
  static constexpr btScalar kRoundingM = 0.001F;

  [[nodiscard]] bool meets(const btDbvtNode& node) const {
    if (!Intersect(node.volume, bounds_)) {
      return false;
    }
    const btVector3 half_m = node.volume.Extents();
    return std::abs(half_way_m_.cross(node.volume.Center() - middle_m_).z()) <=
           size_m_.x() * half_m.y() + size_m_.y() * half_m.x() + width_m2_;
  }

  template <class Test>
  // NOLINTNEXTLINE(misc-no-recursion): the tree is kept shallow.
  [[nodiscard]] bool any_below(const btDbvtNode& node, const Test& is_found) const {
    if (node.isleaf()) {
      return is_found(*static_cast<btDbvtProxy*>(node.data));
    }
    return (meets(*node.childs[0]) && any_below(*node.childs[0], is_found)) ||
           (meets(*node.childs[1]) && any_below(*node.childs[1], is_found));
  }

  btVector3 middle_m_;
  btVector3 half_way_m_;
  btVector3 size_m_;
  btDbvtVolume bounds_;
  /// What the radius adds to the cross product that says how far aside a point is.
  btScalar width_m2_;
};

void cast_at(btCollisionObject& body, const Swath& line, Ray& ray) {
  const btTransform& pose = body.getWorldTransform();
  if (const Clipped clipped(line, body); !clipped.has_faces) {
    const btMatrix3x3& upright = btMatrix3x3::getIdentity();
    btCollisionWorld::rayTestSingle(btTransform(upright, line.from), btTransform(upright, line.to),
                                    &body, body.getCollisionShape(), pose, ray);
  } else if (clipped.enters > 0 && clipped.enters <= clipped.leaves &&
             clipped.enters <= ray.m_closestHitFraction) {
    btCollisionWorld::LocalRayResult hit(&body, nullptr, pose.getBasis() * lift(clipped.normal),
                                         narrow(clipped.enters));
    ray.addSingleResult(hit, true);
  }
}

}  // namespace

void cast_planar_ray(const BroadPhase& broad_phase, Ray& ray) {
  const Swath line{ray.m_rayFromWorld, ray.m_rayToWorld};
  std::ignore = Walk(line).any_in(broad_phase, [&](btDbvtProxy& proxy) {
    if (ray.needsCollision(&proxy)) {
      cast_at(*static_cast<btCollisionObject*>(proxy.m_clientObject), line, ray);
    }
    return false;
  });
}

bool may_touch(const BroadPhase& broad_phase, const Swath& swath, int filter,
               const btCollisionObject* self) {
  return Walk(swath).any_in(broad_phase, [&](const btDbvtProxy& proxy) {
    const auto* body = static_cast<const btCollisionObject*>(proxy.m_clientObject);
    if ((proxy.m_collisionFilterGroup & filter) == 0 || body == self) {
      return false;
    }
    const Clipped clipped(swath, *body);
    return clipped.enters <= clipped.leaves;
  });
}

}  // namespace feelbench
