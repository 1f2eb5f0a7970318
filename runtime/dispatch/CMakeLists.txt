target_sources(baton_objects PRIVATE
  autorelease_wrappers.cpp cache.cpp cache_sharing.cpp class_caches.cpp forwarders.cpp forwarding.cpp
  guards.cpp initialize.cpp lookup.cpp name_set.cpp nil_methods.cpp resolvers.cpp slots.cpp
  widening.cpp)
if(BATON_COPIES_TRAMPOLINES)
  target_sources(baton_objects PRIVATE trampolines.cpp)
endif()
