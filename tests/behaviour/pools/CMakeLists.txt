# Autorelease pools. Each kind of NSAutoreleasePool needs a process of its own.
baton_behaviour_test(pools SOURCES pools.m)
baton_behaviour_test(pool_tokens SOURCES tokens.m)
baton_behaviour_test(foundation_pools SOURCES foundation_pools.m)

add_library(dispatch SHARED dispatch_stand_in.c)
target_link_libraries(dispatch PRIVATE baton_warnings)
target_compile_definitions(dispatch PRIVATE BUILDING_STAND_IN)
# ASan would stop at the second definition of the hooks.
target_compile_options(dispatch PRIVATE -fno-sanitize=address)
baton_behaviour_test(workers.linked_first SOURCES workers.m LINK dispatch)
# Windows has no search order, and there the runtime looks for the DLL as each image loads.
if(NOT WIN32)
  baton_behaviour_test(workers.linked_second SOURCES workers.m LINK $<TARGET_FILE:objc> dispatch)
  baton_behaviour_test(workers.opened_later SOURCES workers.m LINK test_libraries
                       OPTIONS "-DSTAND_IN_PATH=\"$<TARGET_FILE:dispatch>\"")
  foreach(level IN LISTS usual_levels)
    add_dependencies(workers.opened_later.${level} dispatch)
  endforeach()
endif()
