# It is loaded into Godot, which may bring another C++ library, so it uses none.
add_library(feelbench_godot_clock MODULE clock.cpp)
set_target_properties(feelbench_godot_clock PROPERTIES OUTPUT_NAME godot_clock)
target_compile_options(feelbench_godot_clock PRIVATE -fno-exceptions)
target_link_options(feelbench_godot_clock PRIVATE LINKER:--as-needed)
target_link_libraries(feelbench_godot_clock PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(feelbench feelbench_godot_clock)
install(TARGETS feelbench_godot_clock DESTINATION feelbench)
