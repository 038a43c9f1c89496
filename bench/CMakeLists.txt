set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(FEELBENCH_TESTS)
  add_executable(engine_report programs/engine_report.cpp)
  target_link_libraries(engine_report PRIVATE feelbench_trials fmt::fmt)
endif()

# Box2D's profiler is idle in these, as it is in feelbench's own programs.
foreach(bare bare_jump bare_clash)
  add_executable(${bare} bare/${bare}.cpp)
  target_link_libraries(${bare} PRIVATE box2d::box2d Bullet::dynamics feelbench_idle_profiler fmt::fmt)
endforeach()

add_library(instruction_counter MODULE programs/instruction_counter.cpp)

if(TARGET feelbench_viewer)
  add_executable(frame_times programs/frame_times.cpp)
  target_link_libraries(frame_times PRIVATE feelbench_viewer feelbench_idle_profiler)
endif()

find_package(benchmark REQUIRED)
file(GLOB suite CONFIGURE_DEPENDS suite/*.cpp)
add_executable(feelbench_suite ${suite})
target_link_libraries(feelbench_suite PRIVATE
  feelbench::files feelbench::games feelbench_idle_profiler benchmark::benchmark fmt::fmt hwy::hwy)

# Built out of tree by its test. Here it is only for the linter to read.
add_library(hover_example OBJECT EXCLUDE_FROM_ALL ../examples/hover_cpp/hover.cpp ../examples/hover_cpp/plugin.cpp)
target_link_libraries(hover_example PRIVATE feelbench_cli)
