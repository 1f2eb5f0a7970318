target_sources(baton_objects PRIVATE cache.cpp forwarding.cpp initialize.cpp lookup.cpp slots.cpp)
