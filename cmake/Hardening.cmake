# Sets BATON_HARDENING_OPTIONS, with which the marks for control-flow protection are kept and true.
set(BATON_HARDENING_OPTIONS "")

# A distribution's flags seldom reach the assembler, and one object that lacks the marks takes them
# from the whole library.
function(baton_harden_x86)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION ${CMAKE_BUILD_TYPE})
  try_compile(is_protected SOURCE_FROM_CONTENT protected.cpp "int protection = __CET__;" NO_CACHE)
  if(is_protected)
    set(BATON_HARDENING_OPTIONS $<$<COMPILE_LANGUAGE:ASM>:-fcf-protection=full> PARENT_SCOPE)
  endif()
endfunction()

# Return addresses are signed and branch targets marked. Both are no-ops on older processors.
function(baton_harden_aarch64)
  set(protection standard)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22
     AND CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES MATCHES "/gcc(-cross)?/[^/;]+/(1[4-9]|[2-9][0-9])")
    message(WARNING "Building without BTI. This libgcc enters exception handlers by a branch, and "
                    "this clang gives them no landing pad. clang 22 does.")
    set(protection pac-ret+gcs)
  endif()
  set(BATON_HARDENING_OPTIONS
      $<$<COMPILE_LANGUAGE:C,OBJC,CXX>:-mbranch-protection=${protection}> PARENT_SCOPE)
endfunction()

if(BATON_CPU MATCHES "^(x86_64|i386)$" AND NOT WIN32)
  baton_harden_x86()
elseif(BATON_CPU STREQUAL aarch64)
  baton_harden_aarch64()
endif()
