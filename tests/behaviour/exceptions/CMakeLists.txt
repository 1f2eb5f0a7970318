baton_test_library(failures SHARED SOURCES failures.m OPTIONS -DBUILDING_FAILURES)

set(sources uncaught.mm objc.m objcxx.mm arc.mm runtime_frames.mm)
set_source_files_properties(arc.mm PROPERTIES COMPILE_OPTIONS "-fobjc-arc;-fobjc-arc-exceptions")
set_source_files_properties(cxx_frames.cpp side_cxx.cpp PROPERTIES
                            COMPILE_OPTIONS -Wno-unused-command-line-argument)

if(WIN32 AND NOT MINGW)
  baton_skipped_test(exceptions.ownership "with MSVC's model an exception does not own its object")
else()
  list(APPEND sources ownership.mm cxx_library.mm)
endif()

if(WIN32)
  baton_skipped_test(exceptions.personalities "Windows programs use none of the runtime's")
  # For MinGW, clang's weak symbols for caught classes can collide between files.
  baton_behaviour_test(exceptions SOURCES ${sources}
    LINK failures.@LEVEL $<$<BOOL:${MINGW}>:-Wl,--allow-multiple-definition>)
  return()
endif()
list(APPEND sources foreign.m foreign_cxx.mm cxx_frames.cpp)
if(CMAKE_CROSSCOMPILING_EMULATOR AND CMAKE_SYSTEM_PROCESSOR MATCHES "^ppc")
  set_source_files_properties(thread_exit.m thread_exit_cxx.mm PROPERTIES
                              COMPILE_DEFINITIONS SIGNAL_FRAMES_STOP_UNWINDING)
endif()

if(BATON_C_LIBRARY STREQUAL musl)
  baton_skipped_test(exceptions.thread_exit "musl ends a thread without unwinding its stack")
else()
  set(thread_exit thread_exit.m thread_exit_cxx.mm)
endif()
baton_behaviour_test(exceptions SOURCES ${sources} ${thread_exit}
                     LINK failures.@LEVEL)

add_library(cxx_frames OBJECT cxx_frames.cpp)
target_link_libraries(cxx_frames PRIVATE baton_warnings)
foreach(abi gcc gnustep-1.6)
  baton_behaviour_test(exceptions_${abi} SOURCES old_abi.m ABI ${abi}
                       LINK cxx_frames failures.@LEVEL)
endforeach()

if(BATON_SANITIZE)
  baton_skipped_test(exceptions.linking "a sanitizer needs the shared libstdc++")
  return()
endif()

baton_behaviour_test(exceptions_static STATIC LEVELS O2
                     SOURCES ${sources} ${thread_exit} failures.m LINK -static)

baton_behaviour_test(exceptions_private_runtime SOURCES private_runtime.mm
                     LINK -static-libstdc++ -Wl,--exclude-libs,ALL)

set(side side.mm side_cxx.cpp)
set(private_runtime -static-libstdc++ -Wl,--exclude-libs,ALL)
baton_test_library(shared_side SHARED SOURCES ${side} OPTIONS -DSIDE=shared_side)
baton_test_library(private_side MODULE SOURCES ${side} OPTIONS -DSIDE=private_side
                   LINK ${private_runtime} -s)
baton_test_library(waiting_constructor MODULE SOURCES waiting_constructor.mm LINK ${private_runtime})
baton_behaviour_test(several_runtimes SOURCES several_runtimes.mm ${side}
  OPTIONS -DSIDE=program_side "-DPRIVATE_SIDE=\"$<TARGET_FILE:private_side.@LEVEL>\""
          "-DWAITING_CONSTRUCTOR=\"$<TARGET_FILE:waiting_constructor.@LEVEL>\""
  LINK failures.@LEVEL shared_side.@LEVEL ${private_runtime} ${CMAKE_DL_LIBS})
foreach(level IN LISTS usual_levels)
  add_dependencies(several_runtimes.${level} private_side.${level} waiting_constructor.${level})
endforeach()

# The same library in a program that uses LLVM's C++ runtime and unwinder. thread_exit.m is left
# out: glibc ends threads with libgcc's unwinder, which LLVM's cannot work with even in plain C++.
if(CMAKE_CROSSCOMPILING)
  baton_skipped_test(exceptions_llvm "there is no libc++ for this target")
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
  baton_skipped_test(exceptions_llvm "there is no libc++: run scripts/fetch-libcxx")
endif()
