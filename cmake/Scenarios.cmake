# Puts the ready-made scenario files where files/bundled_files.cpp looks for them.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/feelbench)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenarios ${PROJECT_BINARY_DIR}/share/feelbench/scenarios SYMBOLIC)

if(NOT SKBUILD)
  install(DIRECTORY scenarios DESTINATION share/feelbench)
elseif(NOT SKBUILD_STATE STREQUAL editable)
  install(DIRECTORY scenarios DESTINATION ${SKBUILD_DATA_DIR}/share/feelbench)
endif()
