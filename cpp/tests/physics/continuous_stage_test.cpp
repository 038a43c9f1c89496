#include "physics/box2d/continuous_stage.hpp"

#include <box2d/box2d.h>

#include <array>

#include "physics/box2d/narrow.hpp"
#include "promise_test.hpp"

namespace feelbench::box2d {
namespace {

/// Discs and planks that are thrown about in a thin pen, on Box2D alone.
class ThinPen {
 public:
  ThinPen(int seed, bool is_continuous) {
    Random random(seed, "pen");
    world.SetContinuousPhysics(is_continuous);
    const std::array<b2Vec2, 4> corners_m = {{{-3, 0}, {-3, 6}, {3, 6}, {3, -1}}};
    b2ChainShape walls;
    walls.CreateLoop(corners_m.data(), corners_m.size());
    add({}, walls);
    b2PolygonShape plank;
    plank.SetAsBox(0.6F, 0.05F);
    b2CircleShape disc;
    disc.m_radius = 0.2F;
    const b2BodyType obstacle = toss(random) ? b2_kinematicBody : b2_staticBody;
    for (int i = 0; i < 3; ++i) {
      b2BodyDef def;
      def.type = i == 0 ? obstacle : b2_dynamicBody;
      def.position = narrow(Vec2{0, 3} + any_vector(random, 2));
      if (def.type != b2_staticBody) {
        def.linearVelocity = narrow(any_vector(random, i == 0 ? 1 : any_scale(random, 1, 60)));
        def.angularVelocity = narrow(any_sign(random) * any_scale(random, 0.1, 30));
      }
      def.bullet = random.unit() < 0.2;
      add(def, toss(random) ? static_cast<const b2Shape&>(plank) : disc);
    }
  }

  [[nodiscard]] std::vector<BodyState> states() const {
    std::vector<BodyState> all;
    all.reserve(bodies_.size());
    for (const b2Body* it : bodies_) {
      all.push_back({widen(it->GetPosition()), it->GetAngle()});
    }
    return all;
  }

  b2World world{{0, -10}};

 private:
  void add(b2BodyDef def, const b2Shape& shape) {
    def.userData.pointer = bodies_.size();
    def.allowSleep = false;
    bodies_.emplace_back(world.CreateBody(&def))->CreateFixture(&shape, 1);
  }

  std::vector<b2Body*> bodies_;
};

TEST(ContinuousStage, EndsEachStepOnTheSameBitsAsBox2dsOwn) {
  constexpr float kStepS = 1.0F / 60;
  int mattered = 0;
  for (int seed = 0; seed < 100; ++seed) {
    ThinPen own(seed, true);
    ThinPen screened(seed, false);
    ThinPen discrete(seed, false);
    for (int step = 0; step < 200; ++step) {
      const std::vector<BodyState> before = screened.states();
      for (ThinPen* pen : {&own, &screened, &discrete}) {
        pen->world.Step(kStepS, 8, 3);
      }
      run_continuous_stage(screened.world, before, kStepS, 8);
    }
    const auto is_as_own = [&](const ThinPen& pen) {
      return std::ranges::equal(pen.states(), own.states(), {}, &BodyState::position_m,
                                &BodyState::position_m);
    };
    EXPECT_TRUE(is_as_own(screened)) << "seed " << seed;
    mattered += is_as_own(discrete) ? 0 : 1;
  }
  EXPECT_GT(mattered, 90);
}

}  // namespace
}  // namespace feelbench::box2d
