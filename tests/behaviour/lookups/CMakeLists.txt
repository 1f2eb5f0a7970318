# Dispatch by lookup alone, which is all that arch/portable/ has, and what that port refuses.
if(NOT BATON_CPU STREQUAL portable)
  return()
endif()
baton_behaviour_test(lookups SOURCES forwarding.m nil_results.m word_blocks.m
                     OPTIONS -Wno-deprecated-declarations)
baton_behaviour_test(refusals LEVELS O2 SOURCES refusals.m)
