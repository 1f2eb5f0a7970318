target_sources(baton_objects PRIVATE locks.cpp memory.cpp options.cpp report.cpp)
