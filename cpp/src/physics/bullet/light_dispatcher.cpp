#include "physics/bullet/light_dispatcher.hpp"

#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>

namespace feelbench {
namespace {

constexpr int kPoolSize = 16;

const btCollisionDispatcher& prototype() {
  static btDefaultCollisionConfiguration configuration([] {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = 1;
    info.m_defaultMaxCollisionAlgorithmPoolSize = 1;
    return info;
  }());
  static const btCollisionDispatcher dispatcher(&configuration);
  return dispatcher;
}

}  // namespace

LightDispatcher::LightDispatcher()
    : btCollisionDispatcher(prototype()),
      manifolds_(m_persistentManifoldPoolAllocator->getElementSize(), kPoolSize),
      algorithms_(m_collisionAlgorithmPoolAllocator->getElementSize(), kPoolSize) {
  m_persistentManifoldPoolAllocator = &manifolds_;
  m_collisionAlgorithmPoolAllocator = &algorithms_;
}

}  // namespace feelbench
