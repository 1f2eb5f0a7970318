baton_test_library(failures SHARED SOURCES failures.m OPTIONS -DBUILDING_FAILURES)

# One program holds most tests. The harness looks for fatal ones only in the first file.
set(sources uncaught.mm objc.m objcxx.mm arc.mm runtime_frames.mm)
set_source_files_properties(arc.mm PROPERTIES COMPILE_OPTIONS "-fobjc-arc;-fobjc-arc-exceptions")

# With MSVC's model an exception does not own its object, and the C++ library is Microsoft's.
if(NOT WIN32 OR MINGW)
  list(APPEND sources ownership.mm cxx_library.mm)
endif()

# Windows clients never use our personality routines, which are what these tests are about.
if(WIN32)
  # For MinGW, clang's weak symbols for caught classes can collide between files.
  baton_behaviour_test(exceptions SOURCES ${sources}
    LINK failures.@LEVEL $<$<BOOL:${MINGW}>:-Wl,--allow-multiple-definition>)
  return()
endif()
list(APPEND sources foreign.m foreign_cxx.mm)

baton_behaviour_test(exceptions SOURCES ${sources} thread_exit.m thread_exit_cxx.mm
                     LINK failures.@LEVEL)

add_library(cxx_frames OBJECT cxx_frames.cpp)
target_link_libraries(cxx_frames PRIVATE baton_warnings)
foreach(abi gcc gnustep-1.6)
  baton_behaviour_test(exceptions_${abi} SOURCES old_abi.m ABI ${abi}
                       LINK cxx_frames failures.@LEVEL)
endforeach()

# The sanitizers' run-time libraries cannot be linked statically, and need libstdc++.
if(BATON_SANITIZE)
  return()
endif()

baton_behaviour_test(exceptions_static STATIC LEVELS O2
                     SOURCES ${sources} thread_exit.m thread_exit_cxx.mm failures.m LINK -static)

# The same library in a program that uses LLVM's C++ runtime and unwinder. thread_exit.m is left
# out: glibc ends threads with libgcc's unwinder, which LLVM's cannot work with even in plain C++.
if(CMAKE_CROSSCOMPILING)
  return()
endif()
find_path(BATON_LIBCXX_DIR include/c++/v1/exception NO_DEFAULT_PATH
          PATHS ${PROJECT_SOURCE_DIR}/build/libcxx/usr/lib/llvm-19 /usr/lib/llvm-19
          DOC "Where libc++, libc++abi and LLVM's libunwind are installed or unpacked")
if(BATON_LIBCXX_DIR)
  set(lib ${BATON_LIBCXX_DIR}/lib)
  baton_behaviour_test(exceptions_llvm SOURCES ${sources} llvm_runtime.m
    OPTIONS $<$<COMPILE_LANGUAGE:CXX>:-stdlib++-isystem${BATON_LIBCXX_DIR}/include/c++/v1>
    LINK failures.@LEVEL -nostdlib++ ${lib}/libc++.so.1 ${lib}/libc++abi.so.1 ${lib}/libunwind.so.1)
else()
  add_test(NAME exceptions_llvm
           COMMAND ${CMAKE_COMMAND} -E echo "skipped: no libc++; run scripts/fetch-libcxx")
  set_tests_properties(exceptions_llvm PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()
