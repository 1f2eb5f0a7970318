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

# Applies the caller's parsed ARG_ variables to a program or a library.
function(_baton_compile_test target level)
  if(NOT ARG_ABI)
    set(ARG_ABI gnustep-2.2)
  endif()
  list(TRANSFORM ARG_OPTIONS REPLACE "@LEVEL" ${level})
  target_compile_options(${target} PRIVATE
    -${level} -fobjc-runtime=${ARG_ABI} -fblocks -fexceptions -fobjc-exceptions
    $<$<BOOL:${ARG_ARC}>:-fobjc-arc> ${ARG_OPTIONS})
  list(TRANSFORM ARG_LINK REPLACE "@LEVEL" ${level})
  target_link_libraries(${target} PRIVATE ${ARG_LINK} $<IF:$<BOOL:${ARG_STATIC}>,objc_static,objc>)
endfunction()

# Adds a test for each FATAL_TEST and OUTPUT_TEST in `source`, and one for its plain TESTs.
function(_baton_register_tests target source environment)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  set(names "")
  if(text MATCHES "\nTEST\\(")
    add_test(NAME ${target} COMMAND ${target})
    list(APPEND names ${target})
  endif()
  set(special "\n(FATAL|OUTPUT)_TEST\\(([a-z0-9_]+),[ \n]*\"([^\"]*)\"\\)(.*)")
  while(text MATCHES "${special}")
    set(text "${CMAKE_MATCH_4}")
    string(COMPARE EQUAL ${CMAKE_MATCH_1} FATAL must_fail)
    set(command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}> ${CMAKE_MATCH_2})
    add_test(NAME ${target}.${CMAKE_MATCH_2}
             COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${command}" -DMUST_FAIL=${must_fail}
                     "-DPATTERN=${CMAKE_MATCH_3}"
                     -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support/expect_output.cmake)
    list(APPEND names ${target}.${CMAKE_MATCH_2})
  endwhile()
  if(NOT names)
    message(FATAL_ERROR "${source} holds no test")
  endif()
  set_tests_properties(${names} PROPERTIES TIMEOUT 120 ENVIRONMENT "${environment}")
endfunction()

# baton_behaviour_test(name SOURCES main.m [more...] [ARC] [STATIC] [ABI runtime] [LEVELS O0...]
#                      [OPTIONS flag...] [LINK item...] [ENVIRONMENT name=value...])
# Builds name.O0 and name.O2. In OPTIONS and LINK, @LEVEL stands for the level.
function(baton_behaviour_test name)
  cmake_parse_arguments(ARG "ARC;STATIC" "ABI" "SOURCES;LEVELS;OPTIONS;LINK;ENVIRONMENT" ${ARGN})
  if(NOT ARG_LEVELS)
    set(ARG_LEVELS O0 O2)
  endif()
  list(GET ARG_SOURCES 0 main_source)
  foreach(level IN LISTS ARG_LEVELS)
    add_executable(${name}.${level} ${ARG_SOURCES})
    target_link_libraries(${name}.${level} PRIVATE test_harness)
    _baton_compile_test(${name}.${level} ${level})
    _baton_register_tests(${name}.${level} ${main_source} "${ARG_ENVIRONMENT}")
  endforeach()
endfunction()

# baton_test_library(name SHARED|MODULE SOURCES ... [ARC] [ABI runtime] [OPTIONS ...] [LINK ...])
# Builds name.O0 and name.O2, for programs to link or load.
function(baton_test_library name type)
  cmake_parse_arguments(ARG "ARC" "ABI" "SOURCES;OPTIONS;LINK" ${ARGN})
  foreach(level O0 O2)
    add_library(${name}.${level} ${type} ${ARG_SOURCES})
    target_link_libraries(${name}.${level} PRIVATE test_warnings)
    _baton_compile_test(${name}.${level} ${level})
  endforeach()
endfunction()

# Each folder tests one area.
file(GLOB area_lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(area_list IN LISTS area_lists)
  cmake_path(GET area_list PARENT_PATH area)
  add_subdirectory(${area})
endforeach()
