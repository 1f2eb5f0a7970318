// Lookups whose results a caller can keep.
#ifndef __OBJC_SLOT_H_INCLUDED__
#define __OBJC_SLOT_H_INCLUDED__
#if defined(__clang__) && !defined(__OBJC_RUNTIME_INTERNAL__)
#pragma clang system_header
#endif

#include "runtime-types.h"

OBJC_EXTERN_C_BEGIN

/// A method found by a lookup. It may be reused for the same class and selector for as long as
/// objc_method_cache_version equals the version that came with it. Version 0 means never.
struct objc_slot2 {
  IMP method;
};

/// Rises whenever a kept slot may have become wrong.
#if defined(__OBJC_RUNTIME_INTERNAL__)
OBJC_PUBLIC extern uint64_t objc_method_cache_version __attribute__((aligned(8)));
#elif (defined(__cplusplus) || defined(__OBJC__)) && !defined(__clang__)
OBJC_PUBLIC extern volatile uint64_t objc_method_cache_version __attribute__((aligned(8)));
#else
OBJC_PUBLIC extern _Atomic(uint64_t) objc_method_cache_version;
#endif

/// The slot of the gnustep-1.x ABI. Use it at once and do not keep it.
struct objc_slot {
  Class owner;
  Class cachedFor;
  const char* types;
  int version;
  IMP method;
  SEL selector;
};

/// The slot for instances of `cls`, without forwarding; null if they have no such method.
OBJC_PUBLIC struct objc_slot2* objc_get_slot2(Class cls, SEL selector,
                                              uint64_t* version) OBJC_NONPORTABLE;
/// The slot for a message, with forwarding. A proxy may replace `*receiver`.
OBJC_PUBLIC struct objc_slot2* objc_slot_lookup_version(id* receiver, SEL selector,
                                                        uint64_t* version) OBJC_NONPORTABLE;
/// The older form of objc_get_slot2().
OBJC_PUBLIC struct objc_slot* objc_get_slot(Class cls,
                                            SEL selector) OBJC_NONPORTABLE OBJC_DEPRECATED;
/// The older form of objc_slot_lookup_version(). `sender` is ignored.
OBJC_PUBLIC struct objc_slot* objc_msg_lookup_sender(id* receiver, SEL selector,
                                                     id sender) OBJC_NONPORTABLE OBJC_DEPRECATED;

OBJC_EXTERN_C_END

#endif
