# Misuse, scale, and a hostile process.
baton_behaviour_test(misuse SOURCES misuse.m OPTIONS -Wno-deprecated-declarations -Wno-nonnull)
baton_behaviour_test(random_lifetimes SOURCES random_lifetimes.m)
baton_behaviour_test(scale LEVELS O2 SOURCES scale.m)

# These need fork, resource limits and glibc's allocator. A sanitizer replaces that allocator, and
# an emulator ignores a limit on memory.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BATON_SANITIZE AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  baton_behaviour_test(fork SOURCES fork.m)
  baton_behaviour_test(memory_use SOURCES memory_use.m)
endif()

# Only the runtime's own cache of freed objects lets it see these faults; a memory checker turns
# that off, and reports them itself.
if(NOT BATON_SANITIZE)
  baton_behaviour_test(dead_objects LEVELS O2 SOURCES dead_objects.m)
endif()
