# feelbench_layer(NAME SOURCES file... [ABOVE layer...] [USES library...])
#
# Makes cpp/src/NAME the static library feelbench::NAME. Its private headers are reachable only
# through a folder that holds nothing else, so an include that points up the layers does not compile.
function(feelbench_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;ABOVE;USES")
  list(TRANSFORM arg_SOURCES PREPEND ${name}/)
  list(TRANSFORM arg_ABOVE PREPEND feelbench::)

  set(headers ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${headers}/${name} SYMBOLIC)

  add_library(feelbench_${name} STATIC ${arg_SOURCES})
  add_library(feelbench::${name} ALIAS feelbench_${name})
  target_include_directories(feelbench_${name} PUBLIC
    $<BUILD_INTERFACE:${headers}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)
  set_target_properties(feelbench_${name} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY FEELBENCH_LAYERS feelbench_${name})
  target_link_libraries(feelbench_${name} PUBLIC ${arg_ABOVE} PRIVATE fmt::fmt ${arg_USES})
endfunction()
