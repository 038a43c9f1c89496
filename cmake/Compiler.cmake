set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# With paths taken as relative, the trees that the regression gate builds share one cache.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# Most of a small file's time goes on its headers, so files share them.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile a target's files in batches")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16 CACHE STRING "Files in a batch, or 0 for all")

# Fused multiply-adds would make results depend on what the optimiser chose to fuse.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers)

# Nothing reads errno after a square root, or traps a floating-point exception. Saying so changes no
# result, and lets loops that choose between values take a vector at a time.
add_compile_options(-fno-math-errno -fno-trapping-math)

# GCC packs a Vec2 argument's two registers into one through memory, which stalls every small call.
add_compile_options(-fno-tree-slp-vectorize)

if(FEELBENCH_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(FEELBENCH_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()
