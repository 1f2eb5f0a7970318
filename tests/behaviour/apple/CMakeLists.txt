# What code that was written for Apple's runtime expects.
set(leaking LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/unreleased.txt)
foreach(name forwarders resolvers selector_keys vetted_weak introspection exception_matcher)
  baton_behaviour_test(apple.${name} SOURCES ${name}.m LINK ${CMAKE_DL_LIBS} ENVIRONMENT ${leaking})
endforeach()
baton_behaviour_test(apple.ivar_layouts ARC SOURCES ivar_layouts.m)
baton_behaviour_test(apple.headers ARC SOURCES headers.m headers_in_c.c headers_in_cxx.cpp)
set_source_files_properties(headers_in_c.c headers_in_cxx.cpp PROPERTIES
                            COMPILE_OPTIONS -Wno-unused-command-line-argument)
baton_behaviour_test(apple.overrides SOURCES overrides.m ENVIRONMENT ${leaking}:print_suppressions=0
                     OPTIONS -Wno-objc-protocol-method-implementation -Wno-deprecated-declarations)
baton_behaviour_test(apple.type_mismatches SOURCES type_mismatches.m
                     OPTIONS -Wno-overriding-method-mismatch -Wno-objc-protocol-method-implementation
                     ENVIRONMENT OBJC_PRINT_TYPE_MISMATCHES=YES ${leaking})

# Such a program has addresses of its own for the functions that it imports.
if(NOT WIN32 AND NOT BATON_SANITIZE)
  baton_behaviour_test(apple.forwarders.no-pie LEVELS O0 SOURCES forwarders.m OPTIONS -fno-pic
                       LINK -no-pie)
endif()

foreach(version IN LISTS BATON_PLUGIN_VERSIONS)
  find_program(BATON_CLANG_${version} clang-${version})
  if(TARGET baton_check_${version} AND BATON_CLANG_${version})
    add_test(NAME apple.selector_check.clang-${version}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-selectors ${BATON_CLANG_${version}}
                     $<TARGET_FILE:baton_check_${version}> ${PROJECT_SOURCE_DIR}/include)
  endif()
endforeach()
