# 32-bit Windows with Microsoft's ABI, run under Wine.
set(CMAKE_SYSTEM_PROCESSOR i686)
# Under Wine, a function that catches what its own handler threw crashes without this.
set(compile_flags -mstackrealign)
# MinGW's import libraries list no exception handlers.
set(link_flags "-Xlinker /safeseh:no")
include(${CMAKE_CURRENT_LIST_DIR}/msvc-sdk/toolchain.cmake)
