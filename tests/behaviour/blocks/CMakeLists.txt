# Copying blocks and their captures.
baton_behaviour_test(blocks SOURCES blocks.m)
baton_behaviour_test(arc_blocks ARC SOURCES arc_blocks.mm OPTIONS -Wno-arc-retain-cycles)
baton_behaviour_test(block_races SOURCES races.mm)

# A sanitizer's instrumentation comes between a retain and what shows that its result is dropped.
if(BATON_SNIFF_CALLERS AND NOT BATON_SANITIZE AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
  set(sees_dropped_results -DSEES_DROPPED_RESULTS=1)
endif()
set_source_files_properties(keeping.m PROPERTIES COMPILE_OPTIONS -fobjc-arc)
baton_behaviour_test(block_overrides SOURCES overrides.m keeping.m OPTIONS ${sees_dropped_results})
# It is clang 22 that drops the results of its retains.
if(BATON_NEWER_CLANG AND sees_dropped_results AND NOT CMAKE_CROSSCOMPILING)
  foreach(level O1 O2 Os)
    add_custom_command(OUTPUT keeping.${level}.o DEPENDS keeping.m keeping.h
      COMMAND ${BATON_NEWER_CLANG} -${level} -fPIC -fobjc-runtime=gnustep-2.2 -fobjc-arc -fblocks
              -I${CMAKE_CURRENT_SOURCE_DIR}/../support -c ${CMAKE_CURRENT_SOURCE_DIR}/keeping.m
              -o keeping.${level}.o)
    baton_behaviour_test(block_overrides.newer_clang LEVELS ${level}
                         SOURCES overrides.m keeping.${level}.o OPTIONS ${sees_dropped_results})
  endforeach()
endif()

if(WIN32)
  baton_skipped_test(other_blocks_runtime "a DLL's imports name their library")
  return()
endif()
add_library(other_blocks_runtime SHARED other_runtime.c)
target_link_libraries(other_blocks_runtime PRIVATE baton_warnings)
# ASan would stop at the second definition of the classes.
target_compile_options(other_blocks_runtime PRIVATE -fno-sanitize=address)
set(runtimes other_blocks_runtime)
if(NOT CMAKE_CROSSCOMPILING)
  find_library(BATON_DEBIAN_BLOCKS_RUNTIME libBlocksRuntime.so.0)
  if(BATON_DEBIAN_BLOCKS_RUNTIME)
    add_library(debian_blocks_runtime INTERFACE)
    target_link_libraries(debian_blocks_runtime INTERFACE ${BATON_DEBIAN_BLOCKS_RUNTIME})
    list(APPEND runtimes debian_blocks_runtime)
  else()
    baton_skipped_test(debian_blocks_runtime "there is no libBlocksRuntime.so.0")
  endif()
endif()
foreach(runtime IN LISTS runtimes)
  baton_behaviour_test(${runtime}.first ARC SOURCES second_runtime.m LINK ${runtime})
  baton_behaviour_test(${runtime}.second ARC SOURCES second_runtime.m
                       LINK $<TARGET_FILE:objc> -Wl,--no-as-needed ${runtime})
endforeach()
baton_behaviour_test(traced_copies ARC LEVELS O2 SOURCES second_runtime.m traced_copies.c
                     OPTIONS -Wno-unused-command-line-argument LINK ${CMAKE_DL_LIBS})
baton_behaviour_test(opened_apart ARC SOURCES opened_apart.m LINK ${CMAKE_DL_LIBS}
                     OPTIONS "-DOTHER_RUNTIME=\"$<TARGET_FILE:other_blocks_runtime>\"")
foreach(level IN LISTS usual_levels)
  add_dependencies(opened_apart.${level} other_blocks_runtime)
endforeach()
