baton_behaviour_test(block_methods SOURCES block_methods.m ARC)

if(WIN32)
  baton_skipped_test(block_method_pages "Windows has no fork, /proc or prctl")
elseif(NOT BATON_COPIES_TRAMPOLINES)
  baton_skipped_test(block_method_pages "this port makes no code")
else()
  baton_behaviour_test(block_method_pages SOURCES pages.m ARC)
endif()
