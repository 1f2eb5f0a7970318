# Counts across threads. Each program also runs with every count atomic.
function(baton_threads_test name)
  baton_behaviour_test(${name} SOURCES ${name}.m)
  add_test(NAME ${name}.atomic COMMAND ${name}.O2)
  set_tests_properties(${name}.atomic PROPERTIES TIMEOUT 120 ENVIRONMENT OBJC_ATOMIC_COUNTS=YES)
endfunction()

baton_threads_test(sharing)

if(WIN32)
  baton_skipped_test(signals "Windows has none")
  return()
endif()
baton_threads_test(signals)

if(BATON_SANITIZE MATCHES thread)
  baton_skipped_test(handlers "TSan holds a signal back until its thread is somewhere harmless")
else()
  baton_threads_test(parked_owners)
  baton_behaviour_test(waiting LEVELS O2 SOURCES waiting.m)
  baton_behaviour_test(claims_in_handlers ARC NEEDS_HANDOFF SOURCES claims_in_handlers.m
                       OPTIONS -fno-sanitize=all -DLEVEL_@LEVEL -DHANDS_OFF=$<BOOL:${BATON_HANDS_OFF}>)
  baton_behaviour_test(handlers SOURCES handlers.m OPTIONS -Wno-deprecated-declarations)
endif()

if(CMAKE_CROSSCOMPILING OR BATON_ATOMIC_COUNTS OR BATON_SANITIZE MATCHES thread)
  baton_skipped_test(barriers "it needs a native build that counts without atomics")
else()
  baton_behaviour_test(barriers SOURCES barriers.m ENVIRONMENT OBJC_PRINT_BARRIERS=YES)
  baton_behaviour_test(lost_barrier SOURCES lost_barrier.m ENVIRONMENT OBJC_PRINT_BARRIERS=YES)
  baton_behaviour_test(unregistered SOURCES unregistered.m ENVIRONMENT OBJC_PRINT_BARRIERS=YES)
  baton_behaviour_test(late_start LEVELS O2 SOURCES late_start.m ENVIRONMENT OBJC_PRINT_BARRIERS=YES)
endif()
