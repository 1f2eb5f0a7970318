// Stands in for the functions of libcurl and GnuTLS, and loads each library when Foundation first
// calls it. They need thirty others, which would slow every program's start.
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// A program that uses these libraries itself must get the real functions.
#define HIDDEN __attribute__((visibility("hidden")))

// Each of the functions takes at most ten integers or pointers, and gives at most one. Some are
// variadic, which on Linux changes nothing about where the arguments go.
typedef uintptr_t Word;
typedef Word (*Function)(Word, ...);

static Function find(_Atomic Function* known, const char* file, const char* name) {
  // Acquire, paired with the release below: a thread that sees the function sees its library set
  // up.
  Function function = atomic_load_explicit(known, memory_order_acquire);
  if (function) return function;
  void* library = dlopen(file, RTLD_LAZY);
  function = library ? (Function)dlsym(library, name) : NULL;
  if (!function) {
    fprintf(stderr, "Foundation needs %s for the network: %s\n", file, dlerror());
    abort();
  }
  atomic_store_explicit(known, function, memory_order_release);
  return function;
}

#define STAND_IN(file, name)                                                               \
  HIDDEN Word name(Word a, Word b, Word c, Word d, Word e, Word f, Word g, Word h, Word i, \
                   Word j) {                                                               \
    static _Atomic Function known;                                                         \
    return find(&known, file, #name)(a, b, c, d, e, f, g, h, i, j);                        \
  }

// Of Debian's builds of libcurl, only this one, for OpenSSL, takes authorities from memory.
#define FROM_curl(name) STAND_IN("libcurl.so.4", name)
#define FROM_gnutls(name) STAND_IN("libgnutls.so.30", name)

// sdk/Makefile lists there the functions that Foundation calls.
#include <late_functions.h>

// GnuTLS exports this as a variable, and always allocates with malloc.
HIDDEN void (*gnutls_free)(void*) = free;
