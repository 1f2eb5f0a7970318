# x86-64 Linux with musl and libc++, from the sysroot that musl-sysroot/make-sysroot puts together.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(triple x86_64-linux-musl)
get_filename_component(sysroot ${CMAKE_CURRENT_LIST_DIR}/../../build/musl-sysroot ABSOLUTE)
if(NOT EXISTS ${sysroot}/clang.cfg)
  message(FATAL_ERROR "Run this first: scripts/test x86_64-musl")
endif()
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)

set(CMAKE_FIND_ROOT_PATH ${sysroot})
foreach(language C CXX ASM OBJC OBJCXX)
  set(CMAKE_${language}_FLAGS_INIT "--config=\"${sysroot}/clang.cfg\"")
endforeach()
