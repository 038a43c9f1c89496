#include "physics/box2d/continuous_stage.hpp"

#include <box2d/b2_contact.h>
#include <box2d/b2_distance.h>
#include <box2d/b2_fixture.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "physics/box2d/narrow.hpp"

/// Box2D 2.4 has no public call for its continuous stage alone. It names this class as a friend of
/// b2World, and does not define it.
class b2Controller {  // NOLINT(*-identifier-naming, misc-use-internal-linkage)
 public:
  static void solve_impacts(b2World& world, const b2TimeStep& step) { world.SolveTOI(step); }
};

namespace feelbench::box2d {
namespace {

/// The corners of a fixture's core as a step left them, and how they got there.
struct Arrival {
  Arrival(b2Fixture& fixture, int32 child, std::span<const BodyState> before) {
    b2DistanceProxy core;
    core.Set(fixture.GetShape(), child);
    b2Body& body = *fixture.GetBody();
    count = core.m_count;
    radius_m = core.m_radius;
    for (int32 i = 0; i < count; ++i) {
      corners_m[i] = body.GetWorldPoint(core.m_vertices[i]);
    }
    if (body.GetType() == b2_staticBody) {
      return;
    }
    const BodyState& start = before[body.GetUserData().pointer];
    moved_m = body.GetPosition() - narrow(start.position_m);
    if (const float turn_rad = std::abs(body.GetAngle() - narrow(start.angle_rad)); turn_rad > 0) {
      float reach_m2 = 0;
      for (int32 i = 0; i < count; ++i) {
        reach_m2 = std::max(reach_m2, core.m_vertices[i].LengthSquared());
      }
      swing_m = turn_rad * std::sqrt(reach_m2);
    }
  }

  std::array<b2Vec2, b2_maxPolygonVertices> corners_m;  // NOLINT(*-member-init): `count` are set.
  int32 count = 0;
  float radius_m = 0;
  b2Vec2 moved_m{0, 0};
  float swing_m = 0;  ///< The most that its turn added to any corner's move.
};

/// Whether `other` stayed that far outside one of the faces of `own` for the whole step.
bool stayed_outside(const Arrival& own, const Arrival& other, float gap_m) {
  const b2Vec2 moved_m = other.moved_m - own.moved_m;
  for (int32 i = 0; own.count > 1 && i < own.count; ++i) {
    const b2Vec2 corner_m = own.corners_m[i];
    const b2Vec2 edge_m = own.corners_m[i + 1 == own.count ? 0 : i + 1] - corner_m;
    const b2Vec2 out_m = b2Cross(edge_m, 1);
    float least_m2 = b2_maxFloat;
    for (int32 j = 0; j < other.count && least_m2 > 0; ++j) {
      least_m2 = std::min(least_m2, b2Dot(out_m, other.corners_m[j] - corner_m));
    }
    if (least_m2 > 0 && least_m2 - std::max(0.0F, b2Dot(out_m, moved_m)) > gap_m * out_m.Length()) {
      return true;
    }
  }
  return false;
}

bool may_hold_impact(b2Contact& contact, std::span<const BodyState> before) {
  const auto is_swept_against = [](const b2Fixture* it) {
    return it->GetBody()->GetType() != b2_dynamicBody || it->GetBody()->IsBullet();
  };
  if (!is_swept_against(contact.GetFixtureA()) && !is_swept_against(contact.GetFixtureB())) {
    return false;
  }
  const Arrival a(*contact.GetFixtureA(), contact.GetChildIndexA(), before);
  const Arrival b(*contact.GetFixtureB(), contact.GetChildIndexB(), before);
  // b2TimeOfImpact stops within a quarter of a slop of this, and floats are coarser further out.
  const float impact_m = std::max(b2_linearSlop, a.radius_m + b.radius_m - 3 * b2_linearSlop);
  const b2Vec2 out_m = b2Abs(a.corners_m[0]) + b2Abs(b.corners_m[0]);
  const float spare_m = b2_linearSlop / 2 + 8 * b2_epsilon * (out_m.x + out_m.y);
  const float gap_m = impact_m + spare_m + a.swing_m + b.swing_m;
  return !stayed_outside(a, b, gap_m) && !stayed_outside(b, a, gap_m);
}

}  // namespace

void run_continuous_stage(b2World& world, std::span<const BodyState> before, float dt_s,
                          int velocity_iterations) {
  for (b2Contact* it = world.GetContactList(); it != nullptr; it = it->GetNext()) {
    if (it->IsEnabled() && may_hold_impact(*it, before)) {
      b2Controller::solve_impacts(world, {.dt = dt_s, .velocityIterations = velocity_iterations});
      return;
    }
  }
}

}  // namespace feelbench::box2d
