if(NOT TARGET feelbench::feelbench)
  include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/Targets.cmake)
endif()
