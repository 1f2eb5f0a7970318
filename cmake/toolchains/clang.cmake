# What the cross toolchains share: clang-19 with lld, for the target in `triple`.
set(CMAKE_C_COMPILER clang-19 CACHE FILEPATH "C and Objective-C compiler")
set(CMAKE_CXX_COMPILER clang++-19 CACHE FILEPATH "C++ and Objective-C++ compiler")
foreach(language C CXX ASM OBJC OBJCXX)
  set(CMAKE_${language}_COMPILER_TARGET ${triple})
endforeach()
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld ${link_flags}")
endforeach()

# Nothing of the host's is a library or a header for the target.
set(CMAKE_FIND_ROOT_PATH /usr/${triple})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
