# Debian's clang assumes no SSE on i386, and then has no calling convention for vectors.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^i.86$")
  add_compile_options(-msse2)
endif()

baton_behaviour_test(messengers SOURCES messengers.m)
if(BATON_CPU STREQUAL portable)
  baton_skipped_test(miss_path "it and side_effects are about the messengers, which this port lacks")
else()
  baton_behaviour_test(miss_path SOURCES miss_path.m)
  baton_behaviour_test(side_effects SOURCES side_effects.m)
endif()
baton_behaviour_test(cxx_arguments SOURCES cxx_arguments.mm)
# TSan's instrumentation takes away the tail calls that the hand-off rests on.
if(BATON_HANDS_OFF)
  baton_behaviour_test(caller_shapes NEEDS_HANDOFF SOURCES caller_shapes.m caller_shapes_callee.m ARC
                       OPTIONS -fno-sanitize=thread)
else()
  baton_skipped_test(caller_shapes "this build reads no code")
endif()

# Only AArch64 has BTI. Lazy binding would enter the library through a stub with no landing pad.
if(BATON_CPU STREQUAL aarch64)
  baton_behaviour_test(branch_targets SOURCES branch_targets.m ENVIRONMENT LD_BIND_NOW=1)
endif()
