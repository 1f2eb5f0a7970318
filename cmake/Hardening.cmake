# Sets BATON_ASSEMBLY_OPTIONS. A distribution's hardening flags seldom reach the assembler, and one
# object that lacks the marks for x86's IBT and SHSTK takes them from the whole library.
set(BATON_ASSEMBLY_OPTIONS "")
if(NOT BATON_CPU MATCHES "^(x86_64|i386)$" OR WIN32)
  return()
endif()

block(PROPAGATE BATON_ASSEMBLY_OPTIONS)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE})
  try_compile(is_protected SOURCE_FROM_CONTENT protected.cpp "int protection = __CET__;" NO_CACHE)
  if(is_protected)
    set(BATON_ASSEMBLY_OPTIONS -fcf-protection=full)
  endif()
endblock()
