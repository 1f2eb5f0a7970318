# Loading the gnustep-2 ABIs: one image, several, one class twice, and hosts written in C.

add_library(test_libraries STATIC libraries.c)
set_target_properties(test_libraries PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(test_libraries PUBLIC ${CMAKE_DL_LIBS} PRIVATE baton_warnings)

# Sets `variable` to options that define, for each library, its name in capitals as what to open.
function(library_paths variable)
  set(options "")
  foreach(library IN LISTS ARGN)
    string(TOUPPER ${library} macro)
    if(WIN32)
      list(APPEND options "-D${macro}=\"$<TARGET_FILE_NAME:${library}.@LEVEL>\"")
    else()
      list(APPEND options "-D${macro}=\"$<TARGET_FILE:${library}.@LEVEL>\"")
    endif()
  endforeach()
  set(${variable} ${options} PARENT_SCOPE)
endfunction()

function(opens_libraries program)
  foreach(level IN LISTS usual_levels)
    list(TRANSFORM ARGN APPEND .${level} OUTPUT_VARIABLE libraries)
    add_dependencies(${program}.${level} ${libraries})
  endforeach()
endfunction()

foreach(abi gnustep-2.0 gnustep-2.1 gnustep-2.2)
  baton_behaviour_test(image.${abi} SOURCES image.m ABI ${abi})
endforeach()

baton_test_library(base_library SHARED SOURCES base_library.m)
if(WIN32)
  set(nested_path "-DNESTED_LIBRARY=\"${CMAKE_SHARED_LIBRARY_PREFIX}nested_library.@LEVEL.dll\"")
else()
  # Spelt out, because that library is linked against this one.
  set(nested_path "-DNESTED_LIBRARY=\"${CMAKE_CURRENT_BINARY_DIR}/libnested_library.@LEVEL.so\"")
endif()
baton_test_library(plugin_library SHARED SOURCES plugin_library.m OPTIONS ${nested_path}
  LINK base_library.@LEVEL test_libraries)
baton_test_library(nested_library SHARED SOURCES nested_library.m
  LINK plugin_library.@LEVEL base_library.@LEVEL)
library_paths(paths plugin_library)
baton_behaviour_test(images SOURCES images.m OPTIONS ${paths}
  LINK base_library.@LEVEL test_libraries)
opens_libraries(images nested_library)

# ASan would stop at the second definition, before the runtime sees it.
set_source_files_properties(twin.m PROPERTIES COMPILE_OPTIONS -fno-sanitize=address)
baton_test_library(first_twin SHARED SOURCES twin.m OPTIONS -DANSWER=1)
baton_test_library(second_twin SHARED SOURCES twin.m OPTIONS -DANSWER=2)
library_paths(twins first_twin second_twin)
baton_behaviour_test(twins SOURCES twins.m OPTIONS ${twins} LINK test_libraries)
opens_libraries(twins first_twin second_twin)

set(plain_c -Wno-unused-command-line-argument)
baton_behaviour_test(c_program SOURCES c_program.c OPTIONS ${plain_c})
baton_behaviour_test(c_program.static SOURCES c_program.c OPTIONS ${plain_c} STATIC)
baton_behaviour_test(c_lookup.static SOURCES c_lookup.c OPTIONS ${plain_c} STATIC LEVELS O2)
baton_behaviour_test(version SOURCES version.c LEVELS O0
                     OPTIONS ${plain_c} "-DPACKAGE_VERSION=\"${PROJECT_VERSION}\"")

# A program that does not link the runtime.
add_executable(c_host c_host.c)
add_library(busy_library.O2 SHARED busy_library.m)
target_link_libraries(busy_library.O2 PRIVATE test_warnings)
_baton_compile_test(busy_library.O2 O2)
add_library(self_contained.O2 SHARED busy_library.m)
target_link_libraries(self_contained.O2 PRIVATE test_warnings)
block()
  set(ARG_STATIC ON)
  _baton_compile_test(self_contained.O2 O2)
endblock()
library_paths(paths first_twin busy_library self_contained)
list(TRANSFORM paths REPLACE @LEVEL O2)
target_compile_options(c_host PRIVATE ${paths}
  "-DRUNTIME=\"$<IF:$<BOOL:${WIN32}>,$<TARGET_FILE_NAME:objc>,$<TARGET_FILE:objc>>\"")
target_link_libraries(c_host PRIVATE test_harness test_libraries)
if(BATON_SANITIZE)
  # An instrumented library finds the sanitizer's functions in the program.
  set_target_properties(c_host PROPERTIES ENABLE_EXPORTS ON)
endif()
add_dependencies(c_host first_twin.O2 busy_library.O2 self_contained.O2)
if(BATON_C_LIBRARY STREQUAL musl AND BATON_TLS_MODEL STREQUAL initial-exec)
  baton_skipped_test(c_host "musl's dlopen refuses initial-exec variables")
else()
  _baton_register_tests(c_host "")
endif()

if(WIN32)
  baton_skipped_test(interposed "DLLs have no interposition or weak imports, nor the program's classes")
else()
  baton_test_library(old_twin SHARED SOURCES twin.m ABI gnustep-1.9 OPTIONS -DANSWER=3)
  baton_test_library(older_twin SHARED SOURCES twin.m ABI gcc OPTIONS -DANSWER=4)
  library_paths(paths first_twin second_twin old_twin older_twin)
  baton_behaviour_test(interposed SOURCES interposed.m OPTIONS ${paths} LINK test_libraries)
  opens_libraries(interposed first_twin second_twin old_twin older_twin)

  foreach(abi gnustep-2.2 gnustep-1.9 gcc plain_c)
    if(abi STREQUAL "plain_c")
      add_library(unlinked.${abi} SHARED unlinked_blocks.c)
    else()
      add_library(unlinked.${abi} SHARED unlinked_library.m)
      target_compile_options(unlinked.${abi} PRIVATE -fobjc-runtime=${abi} ${BATON_DISPATCH_OPTIONS})
    endif()
    target_include_directories(unlinked.${abi} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(unlinked.${abi} PRIVATE test_warnings)
    target_compile_options(unlinked.${abi} PRIVATE -fblocks)
    # Libraries that do not need each other are initialised from the last to the first.
    baton_behaviour_test(before_runtime.${abi} SOURCES before_runtime.m
                         LINK $<TARGET_FILE:objc> unlinked.${abi})
  endforeach()

  baton_test_library(early_library SHARED SOURCES early_library.m)
  baton_behaviour_test(program_first SOURCES program_first.m twin.m OPTIONS -DANSWER=5
    LINK early_library.@LEVEL -Wl,--no-as-needed first_twin.@LEVEL)
endif()
