# The tests that depend on the shape of code, again as Thumb; clang's default is ARM. With NEON,
# which is no default either, vectors travel in registers.
if(NOT BATON_CPU STREQUAL arm)
  return()
endif()
add_compile_options(-mthumb -mfpu=neon)

foreach(source messengers/messengers messengers/miss_path apple/forwarders)
  cmake_path(GET source FILENAME name)
  baton_behaviour_test(thumb_${name} LEVELS O2 SOURCES ../${source}.m)
endforeach()
baton_behaviour_test(thumb_block_methods ARC LEVELS O2 SOURCES ../block_methods/block_methods.m)

# handoff/link-modes has the returns that are taken.
set_source_files_properties(../handoff/arguments.m PROPERTIES COMPILE_OPTIONS -fobjc-arc)
baton_behaviour_test(thumb_handoff_declined SOURCES ../handoff/declined.m ../handoff/arguments.m)
if(BATON_HANDS_OFF)
  # Thumb callers of ARM methods.
  set_source_files_properties(../messengers/caller_shapes_callee.m PROPERTIES COMPILE_OPTIONS -marm)
  baton_behaviour_test(thumb_caller_shapes ARC
                       SOURCES ../messengers/caller_shapes.m ../messengers/caller_shapes_callee.m)
else()
  baton_skipped_test(thumb_caller_shapes "this build reads no code")
endif()
