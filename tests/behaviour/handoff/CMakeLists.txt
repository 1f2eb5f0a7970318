# The return hand-off. A sanitizer's instrumentation takes away the tail calls that it rests on.
set_source_files_properties(arguments.m PROPERTIES COMPILE_OPTIONS -fobjc-arc)
baton_behaviour_test(handoff_declined SOURCES declined.m arguments.m OPTIONS -fno-sanitize=all)
if(NOT BATON_HANDS_OFF)
  baton_skipped_test(handoff "this build reads no code")
  return()
endif()

# Code without ARC hands off only through a tail call, so it is always optimised.
add_library(handoff_manual OBJECT manual.m)
set_target_properties(handoff_manual PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(handoff_manual PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(handoff_manual PRIVATE baton_warnings)
target_compile_options(handoff_manual PRIVATE -O2 -fobjc-runtime=gnustep-2.2 -fno-sanitize=all)

baton_behaviour_test(handoff ARC NEEDS_HANDOFF LEVELS O0 O2 Os SOURCES taken.m OPTIONS -fno-sanitize=all
                     LINK handoff_manual)

if(BATON_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux
   OR NOT BATON_CPU MATCHES "^(arm|riscv64|x86_64)$"
   OR (BATON_CPU STREQUAL x86_64 AND CMAKE_CROSSCOMPILING))
  baton_skipped_test(handoff.link_modes
                     "it needs Linux on ARM, RISC-V or native x86-64, and no sanitizer")
  return()
endif()
set(compilers ${CMAKE_C_COMPILER})
if(BATON_NEWER_CLANG)
  list(APPEND compilers ${BATON_NEWER_CLANG})
else()
  baton_skipped_test(handoff.link_modes.clang-22 "there is no clang-22")
endif()
list(REMOVE_DUPLICATES compilers)
foreach(compiler IN LISTS compilers)
  cmake_path(GET compiler FILENAME name)
  add_test(NAME handoff.link_modes.${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/link-modes ${compiler} ${PROJECT_SOURCE_DIR}/include
                   $<TARGET_FILE:objc> $<TARGET_FILE:objc_static> $<TARGET_FILE:test_harness>
                   ${BATON_CPU} "${CMAKE_C_COMPILER_TARGET}" ${CMAKE_CROSSCOMPILING_EMULATOR})
endforeach()
