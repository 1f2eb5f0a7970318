// Asking at run time which features the runtime has.
#ifndef __GNUSTEP_CAPABILITIES_H__
#define __GNUSTEP_CAPABILITIES_H__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "Availability.h"

OBJC_EXTERN_C_BEGIN

#define OBJC_CAP_EXCEPTIONS 0                         ///< @throw and @catch.
#define OBJC_CAP_SYNCRONIZE 1                         ///< @synchronized.
#define OBJC_CAP_PROPERTIES 2                         ///< Synthesized accessors.
#define OBJC_CAP_PROPERTY_INTROSPECTION 3             ///< Property metadata.
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4                 ///< @optional in protocols.
#define OBJC_CAP_NONFRAGILE_IVARS 5                   ///< Ivars are placed at load time.
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6            ///< Lookups heed a selector's types.
#define OBJC_CAP_LOW_MEMORY 7                         ///< A build that trades speed for memory.
#define OBJC_DEVELOPER_MODE 8                         ///< <objc/developer.h>.
#define OBJC_UNIFIED_EXCEPTION_MODEL 9                ///< C++ can catch objects.
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10  ///< Aliases are found by name.
#define OBJC_CAP_ARC 11                               ///< <objc/objc-arc.h>.
#define OBJC_CAP_GARBAGE_COLLECTION 12                ///< Never present.
#define OBJC_CAP_ASSOCIATED_REFERENCES 13             ///< Associated objects.
#define OBJC_CAP_SMALL_OBJECTS 14                     ///< Objects held in a pointer.
#define OBJC_CAP_PROTOTYPES 15                        ///< Per-object methods and clones.
#define OBJC_ARC_AUTORELEASE_DEBUG 16                 ///< Counting a pool's entries.
#define OBJC_CAP_TRACING 17                           ///< Never present.

/// 1 if the runtime has the feature; 0 if not, or if it does not know the number.
OBJC_PUBLIC int objc_test_capability(int capability) OBJC_NONPORTABLE;

/// At file scope, ends the program at start-up if a feature is missing. Needs <stdio.h> and
/// <stdlib.h>.
#define OBJC_REQUIRE_CAPABILITY(x)                              \
  __attribute__((constructor)) static void objc_test##x(void) { \
    if (objc_test_capability(x)) return;                        \
    fputs("The Objective-C runtime lacks " #x "\n", stderr);    \
    exit(1);                                                    \
  }

OBJC_EXTERN_C_END

#endif
