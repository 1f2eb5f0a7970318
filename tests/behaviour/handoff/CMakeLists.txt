# The return hand-off. A sanitizer's instrumentation takes away the tail calls that it rests on.
baton_behaviour_test(handoff_declined SOURCES declined.m OPTIONS -fno-sanitize=all)
if(NOT BATON_SNIFF_CALLERS)
  return()
endif()

# Code without ARC hands off only through a tail call, so it is always optimised.
add_library(handoff_manual OBJECT manual.m)
set_target_properties(handoff_manual PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(handoff_manual PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(handoff_manual PRIVATE baton_warnings)
target_compile_options(handoff_manual PRIVATE -O2 -fobjc-runtime=gnustep-2.2 -fno-sanitize=all)

baton_behaviour_test(handoff ARC LEVELS O0 O2 Os SOURCES taken.m OPTIONS -fno-sanitize=all
                     LINK handoff_manual)

# These are the ways to link on x86-64 Linux, and a sanitizer's runtime allows only some of them.
if(CMAKE_CROSSCOMPILING OR BATON_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux
   OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  return()
endif()
find_program(BATON_NEWER_CLANG clang-22)
set(compilers ${CMAKE_C_COMPILER})
if(BATON_NEWER_CLANG)
  list(APPEND compilers ${BATON_NEWER_CLANG})
else()
  message(STATUS "No clang-22: the hand-off is tested with ${CMAKE_C_COMPILER} alone")
endif()
list(REMOVE_DUPLICATES compilers)
foreach(compiler IN LISTS compilers)
  cmake_path(GET compiler FILENAME name)
  add_test(NAME handoff.link_modes.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/link-modes ${compiler} ${PROJECT_SOURCE_DIR}/include
                   $<TARGET_FILE:objc> $<TARGET_FILE:objc_static> $<TARGET_FILE:test_harness>)
endforeach()
