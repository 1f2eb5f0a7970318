# 32-bit x86 Linux from Debian's cross packages. An x86-64 kernel runs it with no emulator.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(triple i686-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)
