target_sources(baton_objects PRIVATE
  autorelease_wrappers.cpp cache.cpp class_caches.cpp forwarders.cpp forwarding.cpp guards.cpp
  initialize.cpp lookup.cpp name_set.cpp resolvers.cpp slots.cpp widening.cpp)
if(NOT BATON_CPU STREQUAL portable)
  target_sources(baton_objects PRIVATE nil_methods.cpp)
endif()
if(BATON_COPIES_TRAMPOLINES)
  target_sources(baton_objects PRIVATE trampolines.cpp)
endif()
