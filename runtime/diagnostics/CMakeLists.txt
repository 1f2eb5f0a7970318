target_sources(baton_objects PRIVATE
  autoreleases.cpp cycles.cpp frames.cpp handoff_stats.cpp leaks.cpp object_graph.cpp pool_dump.cpp
  traces.cpp watch.cpp zombies.cpp)

if(NOT WIN32)
  install(FILES baton_gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/baton)
endif()
