# The debugging modes, backtraces and the gdb printers. In a pattern, "." stands for a bracket.

baton_behaviour_test(zombies SOURCES zombies.m ENVIRONMENT NSZombieEnabled=YES)
baton_behaviour_test(leaks ARC SOURCES leaks.m ENVIRONMENT OBJC_PRINT_LEAKS=YES)
baton_behaviour_test(watched_pools SOURCES watched_pools.m watched_returns.m ENVIRONMENT
  OBJC_PRINT_HANDOFF_STATS=YES OBJC_PRINT_POOL_HIGHWATER=YES OBJC_DEBUG_MISSING_POOLS=YES)
# TSan adds a call at the end of each function, which rules out the tail call of a hand-off.
set_source_files_properties(watched_returns.m PROPERTIES
                            COMPILE_OPTIONS "-fobjc-arc;-fno-sanitize=thread")
# These expect returns to be handed off.
if(NOT BATON_SNIFF_CALLERS)
  foreach(name all_handed_off misses_by_site plain_autoreleases_are_not_returns
               returns_during_a_drain last_return_of_a_thread no_warning_where_none_is_due)
    set_tests_properties(watched_pools.O0.${name} watched_pools.O2.${name} PROPERTIES DISABLED ON)
  endforeach()
endif()
baton_behaviour_test(switches LEVELS O2 SOURCES switches.m ENVIRONMENT
  OBJC_HELP=1 "OBJC_PRINT_OPTIONS= True " OBJC_PRINT_LOAD_METHODS=yes
  OBJC_PRINT_INITIALIZE_METHODS=YES NSZombieEnabled=perhaps OBJC_PRINT_LEAKS=NO
  OBJC_PRINT_HANDOFF_STATS=0 OBJC_DEBUG_MISSING_POOLS=)

# 32-bit Windows has no unwind tables that say where a function starts.
if(NOT WIN32 OR CMAKE_SIZEOF_VOID_P EQUAL 8)
  baton_behaviour_test(method_frames SOURCES method_frames.m ENVIRONMENT NSZombieEnabled=YES
                       OBJC_PRINT_HANDOFF_STATS=YES OPTIONS -fno-optimize-sibling-calls)
endif()

# The rest need this machine's own libunwind, gdb and file modes.
if(WIN32 OR CMAKE_CROSSCOMPILING)
  return()
endif()

baton_behaviour_test(last_words LEVELS O0 SOURCES last_words.m)

find_library(BATON_LIBUNWIND libunwind.so.8)
if(BATON_LIBUNWIND)
  baton_behaviour_test(libunwind_frames SOURCES libunwind_frames.m LINK ${CMAKE_DL_LIBS}
                       ENVIRONMENT NSZombieEnabled=YES OPTIONS -fno-optimize-sibling-calls)
else()
  message(STATUS "No libunwind.so.8: its backtraces will not be tested")
endif()

# Static, so that another user needs no way into the build folder.
baton_behaviour_test(privileged STATIC LEVELS O2 SOURCES privileged.m)
foreach(kind user group)
  add_test(NAME privileged.set_${kind}_id COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-privileged
           $<TARGET_FILE:privileged.O2> ${kind})
  set_tests_properties(privileged.set_${kind}_id PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

find_program(BATON_GDB gdb)
# A sanitizer's shadow memory would make the core file enormous.
if(BATON_GDB AND NOT BATON_SANITIZE)
  baton_behaviour_test(gdb_subject LEVELS O0 SOURCES gdb_subject.m OPTIONS -g)
  add_test(NAME gdb_printers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-gdb ${BATON_GDB}
           ${PROJECT_SOURCE_DIR}/runtime/diagnostics/baton_gdb.py $<TARGET_FILE:gdb_subject.O0>
           $<TARGET_FILE:objc>)
else()
  message(STATUS "The gdb printers will not be tested")
endif()
