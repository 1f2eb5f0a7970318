# ARMv7 Linux from Debian's cross packages, run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR armv7l)
set(triple arm-linux-gnueabihf)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)

# Without these a backtrace ends at the first function that cannot throw.
set(CMAKE_C_FLAGS_INIT -funwind-tables)
set(CMAKE_CXX_FLAGS_INIT -funwind-tables)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm -L /usr/${triple})
