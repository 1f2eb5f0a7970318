set(sources handlers.cpp)
if(WIN32 AND NOT MINGW)
  list(APPEND sources msvc_throw.cpp msvc_throw_info.cpp)
else()
  list(APPEND sources boxing.cpp catch.cpp cxx_runtime.cpp private_runtimes.cpp throw.cpp
                      type_info.cpp uncaught_counts.cpp)
  # MinGW clients use the C++ personality routine, in Objective-C files too.
  if(NOT MINGW)
    list(APPEND sources ehabi_personalities.cpp exception_table.cpp itanium_personalities.cpp
                        personality.cpp)
  endif()
endif()
target_sources(baton_objects PRIVATE ${sources})
