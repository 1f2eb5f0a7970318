# Dispatch by lookup alone, which is all that arch/portable/ has, and what that port refuses.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^i.86$")
  add_compile_options(-msse2)
endif()
baton_behaviour_test(results SOURCES nil_results.m forwarded_results.m
                     OPTIONS -Wno-deprecated-declarations)

if(NOT BATON_CPU STREQUAL portable)
  return()
endif()
baton_behaviour_test(lookups SOURCES forwarding.m word_blocks.m OPTIONS -Wno-deprecated-declarations)
baton_behaviour_test(refusals LEVELS O2 SOURCES refusals.m)

# Every preset's CPU has templates. What serves the others takes their place here, by coming first.
add_library(stock_trampolines OBJECT ${PROJECT_SOURCE_DIR}/arch/portable/stock_trampolines.cpp)
target_link_libraries(stock_trampolines PRIVATE baton_internals)
baton_behaviour_test(stock_trampolines STATIC LEVELS O2 SOURCES refusals.m word_blocks.m
                     OPTIONS -DWITH_STOCK_TRAMPOLINES
                     LINK stock_trampolines -Wl,--allow-multiple-definition)
