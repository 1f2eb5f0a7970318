target_sources(baton_objects PRIVATE selectors.cpp)
include(encoding.cmake)
