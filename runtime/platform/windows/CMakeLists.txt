target_sources(baton_objects PRIVATE
  checkers.cpp code_pages.cpp images.cpp inspection.cpp memory.cpp pages.cpp process.cpp
  reporting.cpp threads.cpp ../posix/sequences.cpp)
