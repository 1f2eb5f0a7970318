baton_behaviour_test(block_methods SOURCES block_methods.m ARC)

# Windows has no fork, /proc or prctl.
if(NOT WIN32)
  baton_behaviour_test(block_method_pages SOURCES pages.m ARC)
endif()
