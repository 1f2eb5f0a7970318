# The debugging modes, backtraces and debugger scripts. In a pattern, "." stands for a bracket.

baton_behaviour_test(zombies SOURCES zombies.m ENVIRONMENT NSZombieEnabled=YES)
# These programs leak on purpose. ASan must leave their variables on the stack.
set(leaking OBJC_PRINT_LEAKS=YES ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0)
baton_behaviour_test(leaks ARC SOURCES leaks.m ENVIRONMENT ${leaking}
                     OPTIONS -DFOLLOWS_MALLOC=$<NOT:$<STREQUAL:${BATON_SYSTEM},posix>>)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(runs_plainly 1)
if(WIN32 OR BATON_SANITIZE OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(runs_plainly 0)
endif()
set(for_script PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support RUNS_PLAINLY=${runs_plainly}
    ASAN_OPTIONS=detect_leaks=0)
foreach(level O0 O2)
  add_executable(snapshot_subject.${level} snapshot_subject.m)
  target_link_libraries(snapshot_subject.${level} PRIVATE test_harness)
  _baton_compile_test(snapshot_subject.${level} ${level})
  target_compile_options(snapshot_subject.${level} PRIVATE -fobjc-arc -fno-optimize-sibling-calls)
  add_test(NAME snapshots.${level}
           COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_snapshots.py
                   ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:snapshot_subject.${level}>)
  set_tests_properties(snapshots.${level} PROPERTIES TIMEOUT 120 ENVIRONMENT "${for_script}")
endforeach()

baton_behaviour_test(watched_pools SOURCES watched_pools.m watched_returns.m ENVIRONMENT
  OBJC_PRINT_HANDOFF_STATS=YES OBJC_PRINT_POOL_HIGHWATER=YES OBJC_DEBUG_MISSING_POOLS=YES
  OPTIONS -DHANDS_OFF=$<BOOL:${BATON_HANDS_OFF}>)
# TSan adds a call at the end of each function, which rules out the tail call of a hand-off.
set_source_files_properties(watched_returns.m PROPERTIES
                            COMPILE_OPTIONS "-fobjc-arc;-fno-sanitize=thread")
baton_behaviour_test(switches LEVELS O2 SOURCES switches.m ENVIRONMENT
  OBJC_HELP=1 "OBJC_PRINT_OPTIONS= True " OBJC_PRINT_LOAD_METHODS=yes
  OBJC_PRINT_INITIALIZE_METHODS=YES NSZombieEnabled=perhaps OBJC_PRINT_LEAKS=NO
  OBJC_PRINT_HANDOFF_STATS=0 OBJC_DEBUG_MISSING_POOLS=)

if(WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
  baton_skipped_test(method_frames "it and histories name functions, and no unwind table says where a function starts")
else()
  baton_behaviour_test(method_frames SOURCES method_frames.m ENVIRONMENT NSZombieEnabled=YES
                       OBJC_PRINT_HANDOFF_STATS=YES OPTIONS -fno-optimize-sibling-calls)
  baton_behaviour_test(histories SOURCES histories.m OPTIONS -fno-optimize-sibling-calls
    ENVIRONMENT ${leaking} NSZombieEnabled=YES OBJC_RECORD_ALLOCATIONS=YES
                "OBJC_RECORD_HISTORY=Item, Iten")
endif()

if(WIN32 OR CMAKE_CROSSCOMPILING)
  baton_skipped_test(debuggers "they, libunwind and set-uid programs need a native Linux build")
  return()
endif()

baton_behaviour_test(last_words LEVELS O0 SOURCES last_words.m)

find_library(BATON_LIBUNWIND libunwind.so.8)
if(BATON_LIBUNWIND)
  baton_behaviour_test(libunwind_frames SOURCES libunwind_frames.m LINK ${CMAKE_DL_LIBS}
                       ENVIRONMENT NSZombieEnabled=YES OPTIONS -fno-optimize-sibling-calls)
else()
  baton_skipped_test(libunwind_frames "there is no libunwind.so.8")
endif()

# Static, so that another user needs no way into the build folder.
baton_behaviour_test(privileged STATIC LEVELS O2 SOURCES privileged.m)
foreach(kind user group)
  add_test(NAME privileged.set_${kind}_id COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-privileged
           $<TARGET_FILE:privileged.O2> ${kind})
  set_tests_properties(privileged.set_${kind}_id PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

find_program(BATON_GDB gdb)
find_program(BATON_LLDB NAMES lldb-19 lldb)
if(NOT BATON_SANITIZE)
  baton_behaviour_test(debugger_subject LEVELS O0 SOURCES debugger_subject.m debugger_base.m
                       OPTIONS -g)
  set_source_files_properties(debugger_base.m PROPERTIES COMPILE_OPTIONS -g0)
endif()
set(scripts ${PROJECT_SOURCE_DIR}/runtime/diagnostics)
set(subject $<TARGET_FILE:debugger_subject.O0> $<TARGET_FILE:objc>)
# A sanitizer's shadow memory would make the core file enormous.
if(BATON_GDB AND NOT BATON_SANITIZE)
  add_test(NAME gdb_printers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-gdb ${BATON_GDB}
           ${scripts}/baton_gdb.py ${subject})
else()
  baton_skipped_test(gdb_printers "it needs gdb, and a build without a sanitizer")
endif()
# lldb 19 writes no ELF core files, so gdb does.
if(BATON_LLDB AND BATON_GDB AND NOT BATON_SANITIZE)
  add_test(NAME lldb_formatters COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run-lldb ${BATON_LLDB}
           ${BATON_GDB} ${scripts}/baton_lldb.py ${subject})
else()
  baton_skipped_test(lldb_formatters "it needs lldb, gdb, and a build without a sanitizer")
endif()
