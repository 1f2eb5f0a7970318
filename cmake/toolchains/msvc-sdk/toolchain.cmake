# Targets Microsoft's ABI without Microsoft's SDK. This folder stands in for it, with Wine's C
# headers, libc++'s C++ headers, and the libraries that make-sdk builds. On Windows none is needed.
set(CMAKE_SYSTEM_NAME Windows)
set(triple ${CMAKE_SYSTEM_PROCESSOR}-pc-windows-msvc)
get_filename_component(sdk ${CMAKE_CURRENT_LIST_DIR}/../../../build/msvc-sdk ABSOLUTE)
if(NOT EXISTS ${sdk}/${CMAKE_SYSTEM_PROCESSOR}/msvcrt.lib)
  message(FATAL_ERROR "Run this first: scripts/test ${CMAKE_SYSTEM_PROCESSOR}-msvc")
endif()
# Wine declares atexit() as imported, but each image has its own; 4217 is the warning about that.
string(APPEND link_flags " -Xlinker /ignore:4217 -L\"${sdk}/${CMAKE_SYSTEM_PROCESSOR}\"")
include(${CMAKE_CURRENT_LIST_DIR}/../clang.cmake)

set(CMAKE_RC_COMPILER llvm-rc-19)
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreadedDLL)
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/rules.cmake)
set(CMAKE_C_FLAGS_INIT "--config=\"${sdk}/c.cfg\" ${compile_flags}")
set(CMAKE_CXX_FLAGS_INIT "--config=\"${sdk}/c++.cfg\" ${compile_flags}")
set(CMAKE_CROSSCOMPILING_EMULATOR ${CMAKE_CURRENT_LIST_DIR}/../run-wine wine)
