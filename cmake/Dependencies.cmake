# Finds what feelbench needs, for its own build and for find_package(feelbench). If anything is
# missing, it sets feelbench_NOT_FOUND_MESSAGE, which names all the Debian packages to install.
set(feelbench_missing "")
unset(feelbench_NOT_FOUND_MESSAGE)

# Notes `package` as missing, unless every variable that is named after it is true.
function(feelbench_needs package)
  foreach(found IN LISTS ARGN)
    if(NOT ${found})
      set(feelbench_missing ${feelbench_missing} ${package} PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

find_package(box2d 2.4 QUIET)
feelbench_needs(libbox2d-dev box2d_FOUND)
find_package(Bullet MODULE QUIET)
feelbench_needs(libbullet-dev Bullet_FOUND)
find_library(CSV_LIBRARY csv)
find_path(CSV_INCLUDE_DIR csv.h)
feelbench_needs(libcsv-dev CSV_LIBRARY CSV_INCLUDE_DIR)
find_package(fmt QUIET)
feelbench_needs(libfmt-dev fmt_FOUND)
find_package(hwy QUIET)
feelbench_needs(libhwy-dev hwy_FOUND)
find_package(nlohmann_json QUIET)
feelbench_needs(nlohmann-json3-dev nlohmann_json_FOUND)
find_package(TBB QUIET)
feelbench_needs(libtbb-dev TBB_FOUND)
find_package(tomlplusplus QUIET)
feelbench_needs(libtomlplusplus-dev tomlplusplus_FOUND)
find_package(Threads REQUIRED)

find_package(PkgConfig QUIET)
feelbench_needs(pkg-config PkgConfig_FOUND)
if(PkgConfig_FOUND)
  pkg_check_modules(spng QUIET IMPORTED_TARGET spng)
  feelbench_needs(libspng-dev spng_FOUND)
  pkg_check_modules(turbojpeg QUIET IMPORTED_TARGET libturbojpeg)
  feelbench_needs(libturbojpeg0-dev turbojpeg_FOUND)
else()
  # Their headers tell whether pkg-config is all that is missing.
  find_path(SPNG_INCLUDE_DIR spng.h)
  feelbench_needs(libspng-dev SPNG_INCLUDE_DIR)
  find_path(TURBOJPEG_INCLUDE_DIR turbojpeg.h)
  feelbench_needs(libturbojpeg0-dev TURBOJPEG_INCLUDE_DIR)
endif()

# A user of the installed library needs neither of these.
if(NOT CMAKE_FIND_PACKAGE_NAME STREQUAL "feelbench")
  find_package(CLI11 QUIET)
  feelbench_needs(libcli11-dev CLI11_FOUND)
  if(SKBUILD)
    find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
    feelbench_needs(python3-dev Python_FOUND)
  endif()
endif()

if(feelbench_missing)
  list(JOIN feelbench_missing " " feelbench_missing)
  # CMake leaves an indented line unwrapped, so that it can be copied.
  string(CONCAT feelbench_NOT_FOUND_MESSAGE
    "feelbench needs system packages that were not found. On Debian 12, run:\n"
    "  sudo apt-get install ${feelbench_missing}\n"
    "Elsewhere, install their equivalents, and add any unusual prefix to CMAKE_PREFIX_PATH.")
  return()
endif()

add_library(Bullet::dynamics INTERFACE IMPORTED)
target_include_directories(Bullet::dynamics INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_libraries(Bullet::dynamics INTERFACE
  ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

add_library(csv::csv INTERFACE IMPORTED)
target_include_directories(csv::csv INTERFACE ${CSV_INCLUDE_DIR})
target_link_libraries(csv::csv INTERFACE ${CSV_LIBRARY})
