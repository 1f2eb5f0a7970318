target_sources(baton_objects PRIVATE selector_addresses.cpp selectors.cpp)
include(encoding.cmake)
