set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(engine_report engine_report.cpp)
target_link_libraries(engine_report PRIVATE feelbench_trials fmt::fmt)

add_library(bare_jump_loop OBJECT bare_jump.cpp)
target_link_libraries(bare_jump_loop PUBLIC box2d::box2d Bullet::dynamics fmt::fmt)

add_executable(bare_jump)
target_link_libraries(bare_jump PRIVATE bare_jump_loop)

# The same with Box2D's profiler idle, as it is in feelbench's own programs.
add_executable(bare_jump_unprofiled)
target_link_libraries(bare_jump_unprofiled PRIVATE bare_jump_loop feelbench_idle_profiler)
