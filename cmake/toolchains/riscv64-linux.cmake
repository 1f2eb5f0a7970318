# 64-bit RISC-V Linux from Debian's cross packages, run under qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR riscv64)
set(triple riscv64-linux-gnu)
include(${CMAKE_CURRENT_LIST_DIR}/clang.cmake)

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-riscv64 -L /usr/${triple})
