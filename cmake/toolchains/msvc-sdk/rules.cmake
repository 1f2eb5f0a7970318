# Trims CMake's rules for Windows to the libraries and tools that the stand-in has.
foreach(language C CXX)
  set(CMAKE_${language}_STANDARD_LIBRARIES_INIT -lkernel32)
  foreach(rule CREATE_SHARED_LIBRARY CREATE_SHARED_MODULE LINK_EXECUTABLE)
    if(DEFINED CMAKE_${language}_${rule})
      string(REPLACE /MANIFEST:EMBED /MANIFEST:NO CMAKE_${language}_${rule}
                     "${CMAKE_${language}_${rule}}")
    endif()
  endforeach()
endforeach()
