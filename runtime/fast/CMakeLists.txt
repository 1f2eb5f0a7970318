# The near library. The runtime looks for it in baton/ beside itself, and runs without it too.
add_library(objc_near MODULE near.cpp)
target_link_libraries(objc_near PRIVATE baton_internals objc)
# Its jumps must stay jumps in any kind of build.
target_compile_options(objc_near PRIVATE -O2 -fno-plt -falign-functions=64 -fno-strict-aliasing
  -fvisibility=hidden -fno-stack-protector -foptimize-sibling-calls)
target_link_options(objc_near PRIVATE -nostdlib LINKER:-z,now)
# The runtime moves the library's relocations itself, and knows only their plain form.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-z,nopack-relative-relocs BATON_LINKER_PACKS_RELOCATIONS)
if(BATON_LINKER_PACKS_RELOCATIONS)
  target_link_options(objc_near PRIVATE LINKER:-z,nopack-relative-relocs)
endif()
set_target_properties(objc_near PROPERTIES PREFIX "" OUTPUT_NAME near SKIP_BUILD_RPATH ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/baton)

target_sources(objc PRIVATE ../loader/near_calls.cpp ../platform/linux/imports.cpp
  ../platform/linux/near_library.cpp ../platform/linux/prelinking.cpp)
target_link_libraries(objc PRIVATE baton_internals)
target_compile_options(objc PRIVATE -fvisibility=hidden)
