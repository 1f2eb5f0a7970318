# IBM Z Linux from Debian's cross packages, run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR s390x)
set(triple s390x-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-s390x -L /usr/${triple})
