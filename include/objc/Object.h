// The superclass of Protocol. It has no methods: for a usable root class, see BatonObject.h.
#ifndef BATON_OBJC_OBJECT_H
#define BATON_OBJC_OBJECT_H
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime.h"

#ifdef __OBJC__
#ifdef __clang__
OBJC_PUBLIC __attribute__((objc_root_class))
#endif
@interface Object {
  Class isa;
}
@end
#endif

#endif
