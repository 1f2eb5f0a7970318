cmake_minimum_required(VERSION 3.25)

include(cmake/DefaultCompiler.cmake)
project(Baton VERSION 1.0.0 DESCRIPTION "A fast Objective-C runtime" LANGUAGES C CXX ASM)

if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "Baton needs clang: set CMAKE_C_COMPILER and CMAKE_CXX_COMPILER.")
endif()

option(BATON_ATOMIC_COUNTS "Always count with atomic instructions" OFF)
option(BATON_SNIFF_CALLERS "Read callers' code; turn off where it is execute-only" ON)
option(BATON_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(BATON_FUZZ "Build the libFuzzer targets" OFF)
option(BATON_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests (needs GoogleTest)" ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
find_package(Threads REQUIRED)

add_library(baton_warnings INTERFACE)
# An IMP is called through a cast by design.
target_compile_options(baton_warnings INTERFACE
  -Wall -Wextra -Wconversion -Wno-cast-function-type $<$<BOOL:${BATON_WERROR}>:-Werror>)

include(cmake/Dependencies.cmake)
add_subdirectory(runtime)
include(cmake/Install.cmake)

if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BATON_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
