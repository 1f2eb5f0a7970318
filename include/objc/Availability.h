// Markers for API that is old or not portable, and the macros that make its use a diagnostic.
#ifndef BATON_OBJC_AVAILABILITY_H
#define BATON_OBJC_AVAILABILITY_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "objc-visibility.h"

/// Absent from Apple's runtime. Define STRICT_MACOS_X to make a call an error.
#ifdef STRICT_MACOS_X
#define OBJC_NONPORTABLE __attribute__((error("Apple's runtime lacks this function")))
#else
#define OBJC_NONPORTABLE
#endif

/// Always draws a deprecation warning, except inside the runtime.
#ifdef __OBJC_RUNTIME_INTERNAL__
#define OBJC_DISCOURAGED
#else
#define OBJC_DISCOURAGED __attribute__((deprecated))
#endif

/// Superseded. Define __DEPRECATE_DIRECT_ACCESS to get a warning.
#if defined(__DEPRECATE_DIRECT_ACCESS) && !defined(__OBJC_LEGACY_GNU_MODE__)
#define OBJC_DEPRECATED OBJC_DISCOURAGED
#else
#define OBJC_DEPRECATED
#endif

/// Links but does nothing. Define ERROR_UNSUPPORTED_RUNTIME_FUNCTIONS to make a call an error.
#ifdef ERROR_UNSUPPORTED_RUNTIME_FUNCTIONS
#define OBJC_GNUSTEP_RUNTIME_UNSUPPORTED(x) __attribute__((error("this runtime ignores: " x)))
#else
#define OBJC_GNUSTEP_RUNTIME_UNSUPPORTED(x)
#endif

#endif
