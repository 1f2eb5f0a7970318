# 64-bit Windows with MinGW-w64, run under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(triple x86_64-w64-mingw32)
# Debian's libstdc++ for MinGW is built on winpthreads.
set(link_flags -pthread)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)

set(CMAKE_RC_COMPILER ${triple}-windres)
file(GLOB gcc_dlls /usr/lib/gcc/${triple}/*-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR
    ${CMAKE_CURRENT_LIST_DIR}/run-wine --dlls ${gcc_dlls} --dlls /usr/${triple}/lib wine)
