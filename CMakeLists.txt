cmake_minimum_required(VERSION 3.25)

include(cmake/DefaultCompiler.cmake)
include(cmake/Version.cmake)
# The one Objective-C source is compiled as C, unless an enclosing project has enabled OBJC: enabling
# C after that would take that project's .m files away from it.
set(objc_language C)
if(CMAKE_OBJC_COMPILER_LOADED)
  set(objc_language OBJC)
endif()
project(Baton VERSION ${BATON_VERSION} DESCRIPTION "A fast Objective-C runtime"
        LANGUAGES ${objc_language} CXX ASM)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang OR NOT CMAKE_${objc_language}_COMPILER_ID STREQUAL Clang)
  message(FATAL_ERROR "Baton needs clang: set CMAKE_${objc_language}_COMPILER and CMAKE_CXX_COMPILER.")
endif()

option(BATON_ATOMIC_COUNTS "Always count with atomic instructions" OFF)
option(BATON_SNIFF_CALLERS "Read callers' code; turn off where it is execute-only" ON)
option(BATON_POSIX_ONLY "On Linux, use nothing that other Unix systems lack" OFF)
option(BATON_UNITY_BUILD "Compile each folder of the runtime as one file, which is quicker" OFF)
option(BATON_BENCHMARKS "Build the benchmarks (needs Google Benchmark)" OFF)
option(BATON_FUZZ "Build the libFuzzer targets" OFF)
option(BATON_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(BATON_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
set(BATON_PLUGIN_VERSIONS 19 22 CACHE STRING "Versions of clang to build the plugin for, if present")
set(BATON_PLUGIN_DIR "" CACHE PATH "For a cross build's tests: the folder of a native build's plugins")
set(BATON_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")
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

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries go, below the prefix")
endif()
include(GNUInstallDirs)
include(cmake/Cpu.cmake)
include(cmake/System.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Hardening.cmake)
include(cmake/Sanitizers.cmake)

# What a program that links the static library needs as well.
if(WIN32)
  set(BATON_STATIC_DEPENDENCIES synchronization)
else()
  set(BATON_STATIC_DEPENDENCIES pthread ${CMAKE_DL_LIBS} m)
endif()
if(NOT WIN32 OR MINGW)
  list(PREPEND BATON_STATIC_DEPENDENCIES stdc++)
endif()

add_subdirectory(runtime)
# The plugin runs inside the compiler, so a cross build uses a native build's.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING AND NOT BATON_SANITIZE)
  add_subdirectory(compiler)
endif()
include(cmake/ClientTargets.cmake)
if(BATON_INSTALL)
  include(cmake/Install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()

include(cmake/OwnPlugin.cmake)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BATON_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
