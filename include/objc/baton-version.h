// Which release of Baton a program is compiled against, and which it runs on.
#ifndef BATON_OBJC_VERSION_H
#define BATON_OBJC_VERSION_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "objc-visibility.h"

// The build and the packages take their version from these three lines.
#define BATON_VERSION_MAJOR 1
#define BATON_VERSION_MINOR 1
#define BATON_VERSION_PATCH 0

/// A release as one number, which is greater for each later one: 1.2.3 is 10203.
#define BATON_MAKE_VERSION(major, minor, patch) ((major) * 10000 + (minor) * 100 + (patch))

/// The release that these headers belong to.
#define BATON_VERSION \
  BATON_MAKE_VERSION(BATON_VERSION_MAJOR, BATON_VERSION_MINOR, BATON_VERSION_PATCH)

OBJC_EXTERN_C_BEGIN

/// The BATON_VERSION of the library that is running. libobjc2 and Baton 1.0 lack this function.
OBJC_PUBLIC int objc_getBatonVersion_np(void);

OBJC_EXTERN_C_END

#endif
