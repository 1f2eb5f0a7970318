// Darwin declares dladdr() unasked, and glibc only with _GNU_SOURCE.
#pragma clang system_header
#include <features.h>
#if defined(__OBJC__) && !defined(__USE_GNU)
#include <stddef.h>
#define __USE_GNU 1
#include_next <dlfcn.h>
#undef __USE_GNU
#else
#include_next <dlfcn.h>
#endif
