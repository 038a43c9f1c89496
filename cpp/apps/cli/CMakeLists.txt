add_executable(feelbench describe.cpp frames.cpp main.cpp normals.cpp run.cpp terminal.cpp verbs.cpp)
set_target_properties(feelbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(feelbench PRIVATE
  feelbench::files feelbench::games feelbench_idle_profiler CLI11::CLI11 fmt::fmt)

if(SKBUILD)
  install(TARGETS feelbench DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS feelbench)
endif()
