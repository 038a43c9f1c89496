find_package(box2d 2.4 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)

find_package(Bullet MODULE REQUIRED)
add_library(Bullet::dynamics INTERFACE IMPORTED)
target_include_directories(Bullet::dynamics INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_libraries(Bullet::dynamics INTERFACE
  ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
add_library(csv::csv INTERFACE IMPORTED)
target_include_directories(csv::csv INTERFACE ${CSV_INCLUDE_DIR})
target_link_libraries(csv::csv INTERFACE ${CSV_LIBRARY})
