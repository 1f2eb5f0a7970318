target_sources(baton_objects PRIVATE
  checkers.cpp code_pages.cpp images.cpp memory.cpp process.cpp threads.cpp)
