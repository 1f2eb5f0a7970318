# Picks clang-19 with lld, and an optimised build, where the user has not chosen.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  return()
endif()

if(NOT CMAKE_C_COMPILER AND NOT CMAKE_CXX_COMPILER AND NOT CMAKE_TOOLCHAIN_FILE)
  if(NOT DEFINED ENV{CC} AND NOT DEFINED ENV{CXX})
    find_program(CMAKE_C_COMPILER NAMES clang-19 clang REQUIRED)
    find_program(CMAKE_CXX_COMPILER NAMES clang++-19 clang++ REQUIRED)
    foreach(kind EXE SHARED MODULE)
      set(CMAKE_${kind}_LINKER_FLAGS_INIT -fuse-ld=lld)
    endforeach()
  endif()
endif()

set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug")
