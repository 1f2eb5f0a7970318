if(WIN32)
  add_subdirectory(windows)
else()
  target_sources(baton_objects PRIVATE
    posix/backtrace.cpp posix/checkers.cpp posix/code_pages.cpp posix/memory.cpp posix/process.cpp
    posix/symbols.cpp posix/threads.cpp)
endif()
