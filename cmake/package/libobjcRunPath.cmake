# CMake knows how to give an Objective-C program a run path only on Apple's systems. Without one, a
# program in the build tree would not find the library.
if(UNIX)
  foreach(language OBJC OBJCXX)
    foreach(kind EXECUTABLE SHARED_LIBRARY)
      if(NOT CMAKE_${kind}_RUNTIME_${language}_FLAG)
        set(CMAKE_${kind}_RUNTIME_${language}_FLAG -Wl,-rpath, CACHE INTERNAL "")
        set(CMAKE_${kind}_RUNTIME_${language}_FLAG_SEP : CACHE INTERNAL "")
      endif()
    endforeach()
  endforeach()
endif()
