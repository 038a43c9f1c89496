#include <box2d/b2_timer.h>

// Box2D reads the clock about twenty times a step for a profile that nothing here looks at. These
// definitions take the place of the library's in feelbench's own programs; results do not change.
// They stay out of feelbench::physics, so that a program that links it keeps a working b2Timer.

// NOLINTBEGIN(*-member-init, *-use-equals-default, *-to-static)
[[gnu::visibility("default")]] b2Timer::b2Timer() {}
[[gnu::visibility("default")]] void b2Timer::Reset() {}
[[gnu::visibility("default")]] float b2Timer::GetMilliseconds() const { return 0; }
// NOLINTEND(*-member-init, *-use-equals-default, *-to-static)
