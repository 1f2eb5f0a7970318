# Objective-C programs that use the runtime as its users do. support/check.h says how to write one.

if(WIN32)
  # A program finds the DLLs that are beside it.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
endif()

# The exemption must follow baton_warnings on the command line, or -Wextra undoes it.
add_library(test_warnings INTERFACE)
target_link_libraries(test_warnings INTERFACE baton_warnings test_exemptions)
add_library(test_exemptions INTERFACE)
target_compile_options(test_exemptions INTERFACE -Wno-unused-parameter)

add_library(test_harness STATIC support/check.c support/threads.c)
target_include_directories(test_harness PUBLIC support)
target_link_libraries(test_harness PUBLIC Threads::Threads test_warnings)

# The level `fast` is -O2 with the plugin. Whatever is built at -O2 is built at that as well.
set(usual_levels O0 O2)
if(BATON_PLUGIN)
  list(APPEND usual_levels fast)
endif()

# Applies the caller's parsed ARG_ variables to a program or a library.
function(_baton_compile_test target level)
  if(NOT ARG_ABI)
    set(ARG_ABI gnustep-2.2)
  endif()
  list(TRANSFORM ARG_OPTIONS REPLACE "@LEVEL" ${level})
  string(REPLACE fast O2 optimisation ${level})
  if(level STREQUAL fast)
    baton_use_plugin(${target})
  else()
    baton_build_after_plugin(${target})
  endif()
  target_compile_options(${target} PRIVATE
    -${optimisation} -fobjc-runtime=${ARG_ABI} -fblocks -fexceptions -fobjc-exceptions
    ${BATON_DISPATCH_OPTIONS} $<$<BOOL:${ARG_ARC}>:-fobjc-arc> ${ARG_OPTIONS})
  list(TRANSFORM ARG_LINK REPLACE "@LEVEL" ${level})
  target_link_libraries(${target} PRIVATE ${ARG_LINK} $<IF:$<BOOL:${ARG_STATIC}>,objc_static,objc>)
endfunction()

# Has CTest run the tests that the program turns out to hold once it is built. With a true third
# argument, those of the kind TEST also run with every hand-off missing, which hides no early free.
function(_baton_register_tests target environment)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${target})
  set(lister ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support/list_tests.cmake)
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${lister})
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${target} -DPROGRAM=$<TARGET_FILE:${target}>
            -DLIST=${stem}.tests.cmake -P ${lister})
  file(GENERATE OUTPUT ${stem}.include.cmake CONTENT "
    set(emulator [=[${CMAKE_CROSSCOMPILING_EMULATOR}]=])
    set(environment [=[${environment}]=])
    set(also_without_handoff [=[${ARGN}]=])
    include([=[${stem}.tests.cmake]=] OPTIONAL RESULT_VARIABLE found)
    if(NOT found)
      add_test(${target} ${target}.NOT_BUILT)
    endif()\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${stem}.include.cmake)
endfunction()

# Stands in for tests that this build cannot run.
function(baton_skipped_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${name}: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: ")
endfunction()

# baton_behaviour_test(name SOURCES file... [ARC] [STATIC] [NEEDS_HANDOFF] [ABI runtime]
#                      [LEVELS O0...] [OPTIONS flag...] [LINK item...] [ENVIRONMENT name=value...])
# Builds name.LEVEL for each level. In OPTIONS and LINK, @LEVEL stands for the level.
function(baton_behaviour_test name)
  cmake_parse_arguments(ARG "ARC;STATIC;NEEDS_HANDOFF" "ABI" "SOURCES;LEVELS;OPTIONS;LINK;ENVIRONMENT" ${ARGN})
  if(NOT ARG_LEVELS)
    set(ARG_LEVELS ${usual_levels})
  elseif(BATON_PLUGIN AND O2 IN_LIST ARG_LEVELS)
    list(APPEND ARG_LEVELS fast)
  endif()
  foreach(level IN LISTS ARG_LEVELS)
    add_executable(${name}.${level} ${ARG_SOURCES})
    target_link_libraries(${name}.${level} PRIVATE test_harness)
    _baton_compile_test(${name}.${level} ${level})
    set(also_without_handoff OFF)
    if(BATON_HANDS_OFF AND NOT ARG_NEEDS_HANDOFF AND NOT CMAKE_CROSSCOMPILING AND NOT BATON_SANITIZE)
      set(also_without_handoff ON)
    endif()
    _baton_register_tests(${name}.${level} "${ARG_ENVIRONMENT}" ${also_without_handoff})
  endforeach()
endfunction()

# baton_test_library(name SHARED|MODULE SOURCES ... [ARC] [ABI runtime] [OPTIONS ...] [LINK ...])
# Builds name.LEVEL for each usual level, for programs to link or load.
function(baton_test_library name type)
  cmake_parse_arguments(ARG "ARC" "ABI" "SOURCES;OPTIONS;LINK" ${ARGN})
  foreach(level IN LISTS usual_levels)
    add_library(${name}.${level} ${type} ${ARG_SOURCES})
    target_link_libraries(${name}.${level} PRIVATE test_warnings)
    _baton_compile_test(${name}.${level} ${level})
  endforeach()
endfunction()

find_program(BATON_NEWER_CLANG clang-22)

# Each folder tests one area.
file(GLOB area_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area_list IN LISTS area_lists)
  cmake_path(GET area_list PARENT_PATH area)
  add_subdirectory(${area})
endforeach()
