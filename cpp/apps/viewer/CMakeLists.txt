# A program of its own, so that the command line neither needs SDL nor waits for it to load.
find_package(SDL2 2.0.18 CONFIG QUIET)
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui>=1.86)
if(NOT SDL2_FOUND OR NOT imgui_FOUND)
  message(STATUS "Leaving out the viewer, which needs libsdl2-dev and libimgui-dev")
  return()
endif()

add_library(feelbench_viewer STATIC
  controls.cpp mesh.cpp painter.cpp panel.cpp readout.cpp recording_saver.cpp screen.cpp session.cpp
  viewer.cpp error_screen.cpp flags.cpp font.cpp reloader.cpp view.cpp)
target_link_libraries(feelbench_viewer PUBLIC feelbench_cli fmt::fmt SDL2::SDL2 PkgConfig::imgui
  PRIVATE CLI11::CLI11)

# It goes into the program, which then looks the same on every machine.
find_file(FEELBENCH_FONT DejaVuSans.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF DOC "The viewer's TrueType font")
if(FEELBENCH_FONT)
  set_source_files_properties(font.cpp PROPERTIES
    COMPILE_DEFINITIONS FEELBENCH_FONT="${FEELBENCH_FONT}" SKIP_UNITY_BUILD_INCLUSION ON)
else()
  message(STATUS "The viewer will have Dear ImGui's pixel font; fonts-dejavu-core has a better one")
endif()

add_executable(feelbench-view main.cpp)
set_target_properties(feelbench-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(feelbench-view PRIVATE feelbench_viewer feelbench_idle_profiler)
add_dependencies(feelbench feelbench-view)

if(SKBUILD)
  # The same for a scenario in Python, which needs the viewer inside its own process.
  add_library(feelbench_viewer_module MODULE module.cpp)
  set_target_properties(feelbench_viewer_module PROPERTIES OUTPUT_NAME viewer)
  target_link_libraries(feelbench_viewer_module PRIVATE feelbench_viewer)
  add_dependencies(feelbench feelbench_viewer_module)
  install(TARGETS feelbench_viewer_module DESTINATION feelbench)
  install(TARGETS feelbench-view DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS feelbench-view)
endif()
