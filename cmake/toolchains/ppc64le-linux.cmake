# Little-endian POWER Linux from Debian's cross packages, run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ppc64le)
set(triple powerpc64le-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-ppc64le -L /usr/${triple})
