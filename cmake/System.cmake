# Sets BATON_SYSTEM to the port in runtime/platform (linux, posix or windows), BATON_C_LIBRARY to
# glibc, musl or other, and chooses how thread-local variables are reached.
include(CheckCXXSymbolExists)

set(BATON_C_LIBRARY other)
if(WIN32)
  set(BATON_SYSTEM windows)
  return()
endif()

check_cxx_symbol_exists(__GLIBC__ unistd.h BATON_HAS_GLIBC)
if(BATON_HAS_GLIBC)
  set(BATON_C_LIBRARY glibc)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # musl has no macro of its own. This is how its headers remember what they have defined.
  check_cxx_symbol_exists(__DEFINED_size_t unistd.h BATON_HAS_MUSL)
  if(BATON_HAS_MUSL)
    set(BATON_C_LIBRARY musl)
  endif()
endif()

set(BATON_SYSTEM posix)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BATON_C_LIBRARY STREQUAL other AND NOT BATON_POSIX_ONLY)
  set(BATON_SYSTEM linux)
endif()

# glibc keeps a reserve from which a library that dlopen loads may have initial-exec variables.
set(default_model global-dynamic)
if(BATON_C_LIBRARY STREQUAL glibc)
  set(default_model initial-exec)
endif()
set(models initial-exec global-dynamic)
set(BATON_TLS_MODEL ${default_model} CACHE STRING
    "initial-exec, which is faster, or global-dynamic, which dlopen accepts with any C library")
set_property(CACHE BATON_TLS_MODEL PROPERTY STRINGS ${models})
if(NOT BATON_TLS_MODEL IN_LIST models)
  message(FATAL_ERROR "BATON_TLS_MODEL must be initial-exec or global-dynamic.")
endif()

# Counting without atomics and near calls need all three.
set(BATON_HAS_LINUX_FAST_PATHS OFF)
if(BATON_SYSTEM STREQUAL linux AND BATON_C_LIBRARY STREQUAL glibc
   AND BATON_TLS_MODEL STREQUAL initial-exec)
  set(BATON_HAS_LINUX_FAST_PATHS ON)
else()
  set(BATON_ATOMIC_COUNTS ON)
endif()
