# 64-bit Windows with Microsoft's ABI, run under Wine.
set(CMAKE_SYSTEM_PROCESSOR x86_64)
include(${CMAKE_CURRENT_LIST_DIR}/msvc-sdk/toolchain.cmake)
