# Users' programs under checking tools, against a runtime that is not instrumented.
if(CMAKE_CROSSCOMPILING OR BATON_SANITIZE OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux
   OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  baton_skipped_test(checkers "the tools need a native x86-64 Linux build without a sanitizer")
  return()
endif()

baton_behaviour_test(under_tsan LEVELS O1 SOURCES races.m OPTIONS -fsanitize=thread
                     LINK -fsanitize=thread)
baton_behaviour_test(under_asan LEVELS O1 SOURCES memory.m OPTIONS -fsanitize=address
                     LINK -fsanitize=address)

find_program(BATON_VALGRIND valgrind REQUIRED)
add_executable(under_valgrind memory.m)
target_link_libraries(under_valgrind PRIVATE test_harness)
_baton_compile_test(under_valgrind O1)
# Valgrind 3.19 cannot read the DWARF 5 that clang writes.
target_compile_options(under_valgrind PRIVATE $<$<CONFIG:Debug>:-gdwarf-4>)
set(valgrind ${BATON_VALGRIND} --leak-check=full --errors-for-leak-kinds=definite
    --error-exitcode=9 $<TARGET_FILE:under_valgrind>)
add_test(NAME under_valgrind COMMAND ${valgrind})
foreach(fault an_ivar_after_free a_retain_after_free a_block_after_free)
  add_test(NAME under_valgrind.${fault} COMMAND ${valgrind} ${fault})
  set_tests_properties(under_valgrind.${fault} PROPERTIES
                       PASS_REGULAR_EXPRESSION "Invalid read.*inside a block of size [0-9]+ free'd")
endforeach()
