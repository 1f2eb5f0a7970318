# Checks of the built library and its ports.

# On Windows the headers' OBJC_PUBLIC decides what is exported.
if(NOT WIN32)
  add_test(NAME exports
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:objc>
                   -DLIST=${PROJECT_SOURCE_DIR}/runtime/exports.txt
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_exports.cmake)
endif()

set(check_layout ${CMAKE_COMMAND} -DVERSIONS=${CMAKE_CURRENT_SOURCE_DIR}/layout_versions.txt)
set(layout_script -P ${CMAKE_CURRENT_SOURCE_DIR}/check_layout_version.cmake)
add_test(NAME layout_version
         COMMAND ${check_layout} -DABI=${PROJECT_SOURCE_DIR}/runtime/abi ${layout_script})
# The same check of a copy in which a flag has moved.
foreach(header count_word.h fast_layout.h)
  file(READ ${PROJECT_SOURCE_DIR}/runtime/abi/${header} text)
  string(REPLACE "fast_counted = 1U << 0" "fast_counted = 1U << 13" text "${text}")
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/changed_layout/${header} "${text}")
endforeach()
add_test(NAME layout_version.sees_a_change
         COMMAND ${check_layout} -DABI=${CMAKE_CURRENT_BINARY_DIR}/changed_layout ${layout_script})
set_tests_properties(layout_version.sees_a_change PROPERTIES
                     PASS_REGULAR_EXPRESSION "The layout has changed")

# On AArch64, only the newer clang gives every mark.
if(BATON_SYSTEM STREQUAL linux AND BATON_C_LIBRARY STREQUAL glibc AND NOT BATON_SANITIZE
   AND BATON_CPU MATCHES "^(x86_64|aarch64)$")
  find_package(Python3 REQUIRED COMPONENTS Interpreter)
  find_program(BATON_LLVM_OBJDUMP NAMES llvm-objdump-22 llvm-objdump-19 llvm-objdump REQUIRED)
  find_program(BATON_LLVM_READELF NAMES llvm-readelf-22 llvm-readelf-19 llvm-readelf REQUIRED)
  find_program(BATON_NEWER_CLANGXX clang++-22)
  set(compilers -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER})
  if(BATON_CPU STREQUAL aarch64 AND BATON_NEWER_CLANG AND BATON_NEWER_CLANGXX)
    set(compilers -DCMAKE_C_COMPILER=${BATON_NEWER_CLANG} -DCMAKE_CXX_COMPILER=${BATON_NEWER_CLANGXX})
  endif()
  add_test(NAME hardening
           COMMAND ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_hardening.py
                   ${BATON_LLVM_OBJDUMP} ${BATON_LLVM_READELF} ${PROJECT_SOURCE_DIR}
                   ${CMAKE_CURRENT_BINARY_DIR}/hardened ${BATON_CPU} ${compilers}
                   -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE})
  if(TARGET objc_near)
    add_test(NAME hardening.runs
             COMMAND env LD_PRELOAD=${CMAKE_CURRENT_BINARY_DIR}/hardened/lib/libobjc.so
                     $<TARGET_FILE:near.pie.now.O1>)
    set_tests_properties(hardening PROPERTIES FIXTURES_SETUP hardened)
    set_tests_properties(hardening.runs PROPERTIES FIXTURES_REQUIRED hardened)
  endif()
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
