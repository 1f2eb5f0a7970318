target_sources(baton_objects PRIVATE
  autoreleases.cpp class_references.cpp cycles.cpp frames.cpp handoff_stats.cpp history.cpp
  history_report.cpp holders.cpp leaks.cpp live_objects.cpp object_graph.cpp pool_dump.cpp setup.cpp
  snapshot_format.cpp snapshots.cpp traces.cpp type_mismatches.cpp watch.cpp zombies.cpp)

if(NOT WIN32)
  install(FILES baton_gdb.py baton_lldb.py baton_memory.py
          DESTINATION ${CMAKE_INSTALL_DATADIR}/baton)
endif()
