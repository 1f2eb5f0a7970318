# Counts across threads. Each program also runs with every count atomic.
function(baton_threads_test name)
  baton_behaviour_test(${name} SOURCES ${name}.m)
  add_test(NAME ${name}.atomic COMMAND ${name}.O2)
  set_tests_properties(${name}.atomic PROPERTIES TIMEOUT 120 ENVIRONMENT OBJC_ATOMIC_COUNTS=YES)
endfunction()

baton_threads_test(sharing)

# Signals, and the system call behind the barrier, are Linux's.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  baton_threads_test(signals)
  # An emulator takes no seccomp filter from its guest.
  if(NOT CMAKE_CROSSCOMPILING AND NOT BATON_ATOMIC_COUNTS)
    baton_behaviour_test(barriers SOURCES barriers.m ENVIRONMENT OBJC_PRINT_BARRIERS=YES)
  endif()
endif()
