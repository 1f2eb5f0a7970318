# The ABIs that load through __objc_exec_class, which the runtime has on ELF systems only.
if(WIN32)
  baton_skipped_test(legacy "Windows has only the gnustep-2 ABIs")
  return()
endif()

# Modules load in this order, which is the reverse of what depends on what.
set(modules modules.m leaf.m middle.m root.m)
# Adopting a protocol that is only declared draws warnings, one of which has no name.
set_source_files_properties(modules.m PROPERTIES COMPILE_OPTIONS -w)
foreach(abi gcc gnustep-1.5 gnustep-1.6 gnustep-1.9)
  baton_behaviour_test(legacy.${abi} SOURCES ${modules} ABI ${abi})
endforeach()
baton_behaviour_test(legacy.static SOURCES ${modules} ABI gnustep-1.7 STATIC)

baton_test_library(legacy_library SHARED SOURCES mixed_library.m ABI gcc)
baton_test_library(modern_library SHARED SOURCES modern_library.m)
baton_behaviour_test(legacy.arc SOURCES arc.m ARC ABI gnustep-1.9
  LINK legacy_library.@LEVEL modern_library.@LEVEL)
baton_behaviour_test(legacy.misfits SOURCES misfits.m ABI gnustep-1.9 LEVELS O2
  OPTIONS -fconstant-string-class=Wide LINK legacy_library.@LEVEL modern_library.@LEVEL)

# The same modules from GCC's own Objective-C compiler, where that is installed.
find_program(BATON_GCC gcc)
if(BATON_GCC AND NOT CMAKE_CROSSCOMPILING)
  execute_process(COMMAND ${BATON_GCC} -x objective-c -fsyntax-only /dev/null
                  RESULT_VARIABLE gcc_status ERROR_QUIET)
endif()
if(NOT gcc_status EQUAL 0)
  baton_skipped_test(legacy.gobjc "there is no gobjc for this target")
  return()
endif()
foreach(level O0 O2)
  set(objects "")
  foreach(module IN LISTS modules)
    set(object gobjc.${module}.${level}.o)
    add_custom_command(OUTPUT ${object} DEPENDS ${module} DEPFILE ${object}.d
      COMMAND ${BATON_GCC} -std=gnu11 -${level} -fPIC -fexceptions -fobjc-exceptions -w
              -I${PROJECT_SOURCE_DIR}/include -I${CMAKE_CURRENT_SOURCE_DIR}/../support
              -MD -MF ${object}.d -c ${CMAKE_CURRENT_SOURCE_DIR}/${module} -o ${object})
    list(APPEND objects ${CMAKE_CURRENT_BINARY_DIR}/${object})
  endforeach()
  add_executable(legacy.gobjc.${level} ${objects})
  set_target_properties(legacy.gobjc.${level} PROPERTIES LINKER_LANGUAGE C)
  target_link_libraries(legacy.gobjc.${level} PRIVATE test_harness objc)
  _baton_register_tests(legacy.gobjc.${level} "")
endforeach()
