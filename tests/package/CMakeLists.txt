# Checks of the built library and its ports.

# On Windows the headers' OBJC_PUBLIC decides what is exported.
if(NOT WIN32)
  add_test(NAME exports
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:objc>
                   -DLIST=${PROJECT_SOURCE_DIR}/runtime/exports.txt
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
endif()

# The rest would only repeat another preset's work.
if(CMAKE_CROSSCOMPILING OR BATON_SANITIZE OR NOT BATON_C_LIBRARY STREQUAL glibc)
  return()
endif()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(check_posix_only Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_posix_only.py ${CMAKE_NM}
    ${CMAKE_C_COMPILER} $<TARGET_FILE:objc>
    "$<FILTER:$<TARGET_PROPERTY:baton_objects,SOURCES>,EXCLUDE,/CMakeFiles/>")
if(BATON_SYSTEM STREQUAL posix)
  add_test(NAME posix_only COMMAND ${check_posix_only} COMMAND_EXPAND_LISTS)
  add_test(NAME port_interface
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER}
                   -DRUNTIME=${PROJECT_SOURCE_DIR}/runtime
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_port_interface.cmake)
else()
  add_test(NAME posix_only.sees_linux COMMAND ${check_posix_only} COMMAND_EXPAND_LISTS)
  set_tests_properties(posix_only.sees_linux PROPERTIES PASS_REGULAR_EXPRESSION
                       "imports.*syscall.*paths.*/proc/self/exe.*<linux/futex.h>.*linux/waiting.cpp")
endif()
