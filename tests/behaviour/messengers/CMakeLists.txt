# Debian's clang assumes no SSE on i386, and then has no calling convention for vectors.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^i.86$")
  add_compile_options(-msse2)
endif()

baton_behaviour_test(messengers SOURCES messengers.m)
baton_behaviour_test(miss_path SOURCES miss_path.m)
baton_behaviour_test(cxx_arguments SOURCES cxx_arguments.mm)
# TSan's instrumentation takes away the tail calls that the hand-off rests on.
if(BATON_SNIFF_CALLERS)
  baton_behaviour_test(caller_shapes SOURCES caller_shapes.m caller_shapes_callee.m ARC
                       OPTIONS -fno-sanitize=thread)
endif()

# Only AArch64 has BTI. Lazy binding would enter the library through a stub with no landing pad.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  baton_behaviour_test(branch_targets SOURCES branch_targets.m ENVIRONMENT LD_BIND_NOW=1)
endif()
