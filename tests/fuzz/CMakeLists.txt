# libFuzzer targets for the runtime's parsers. CTest runs each briefly; for a long run, start one
# by hand with -max_total_time=SECONDS and its dictionary.

# baton_fuzz_test(name SOURCES file... [RUNS count])
# Builds name_fuzzer.cpp with the code under test, whose paths start at the project's root. That
# code is compiled afresh, since the fuzzer needs its coverage. name.dict is used if it exists.
function(baton_fuzz_test name)
  cmake_parse_arguments(ARG "" "RUNS" "SOURCES" ${ARGN})
  if(NOT ARG_RUNS)
    set(ARG_RUNS 100000)
  endif()
  set(target ${name}_fuzzer)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  list(TRANSFORM ARG_SOURCES PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(${target} ${target}.cpp quiet_report.cpp ${ARG_SOURCES})
  target_compile_options(${target} PRIVATE -O1 -g ${sanitizers})
  target_link_options(${target} PRIVATE ${sanitizers})
  target_link_libraries(${target} PRIVATE baton_internals)

  set(options -seed=1 -runs=${ARG_RUNS} -max_len=512)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
    list(APPEND options -dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
  endif()
  add_test(NAME fuzz.${name} COMMAND ${target} ${options})
endfunction()

baton_fuzz_test(encoding SOURCES
  runtime/language/block_signature.cpp
  runtime/classes/method_types.cpp
  runtime/types/encoding_api.cpp
  runtime/types/encoding_layout.cpp
  runtime/types/encoding_members.cpp
  runtime/types/encoding_parser.cpp
  runtime/types/encoding_passing.cpp
  runtime/types/encoding_signature.cpp
  runtime/types/encoding_syntax.cpp)

baton_fuzz_test(property_attributes SOURCES
  runtime/types/encoding_syntax.cpp
  runtime/types/property_attributes.cpp)

baton_fuzz_test(exception_table SOURCES runtime/exceptions/exception_table.cpp)

baton_fuzz_test(sniffer)
target_include_directories(sniffer_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/arch)
