# Misuse, scale, and a hostile process.
baton_behaviour_test(misuse SOURCES misuse.m OPTIONS -Wno-deprecated-declarations -Wno-nonnull)
baton_behaviour_test(random_lifetimes SOURCES random_lifetimes.m)
baton_behaviour_test(scale LEVELS O2 SOURCES scale.m)
if(WIN32)
  baton_behaviour_test(thread_ends SOURCES windows_thread_ends.m)
else()
  baton_behaviour_test(thread_ends SOURCES thread_ends.m)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BATON_SANITIZE AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  baton_behaviour_test(fork SOURCES fork.m)
  if(BATON_C_LIBRARY STREQUAL glibc)
    baton_behaviour_test(fork_handlers SOURCES fork_handlers.m
                         OPTIONS -DHOLDS_OFF_FORKS=$<STREQUAL:${BATON_SYSTEM},linux>)
  else()
    baton_behaviour_test(fork_handlers STATIC SOURCES fork_handlers.m OPTIONS -DHOLDS_OFF_FORKS=0)
  endif()
  baton_behaviour_test(memory_use SOURCES memory_use.m)
  baton_behaviour_test(heap_graph LEVELS O2 SOURCES heap_graph.m heap_graph_arrays.mm
    ENVIRONMENT OBJC_PRINT_LEAKS=YES
    OPTIONS -DFOLLOWS_MALLOC=$<STREQUAL:${BATON_SYSTEM},linux>
            "-DSNAPSHOT=\"${CMAKE_CURRENT_BINARY_DIR}/@LEVEL.heapsnapshot\"")
else()
  baton_skipped_test(fork "it, memory_use and heap_graph need Linux's limits and malloc, with no emulator or sanitizer")
endif()

if(BATON_SANITIZE)
  baton_skipped_test(dead_objects "a sanitizer turns off the cache that sees these faults")
else()
  baton_behaviour_test(dead_objects LEVELS O2 SOURCES dead_objects.m)
endif()
