// What the files share that join Core Foundation to Foundation. None of them uses ARC.
#pragma once

#include <CoreFoundation/CFRuntime.h>
#include <CoreFoundation/CoreFoundation.h>
#import <Foundation/Foundation.h>

#define BRIDGE_PRIVATE __attribute__((visibility("hidden")))

// Declares upstream's version of a function that we replace. sdk/core_foundation/rules renames it.
#define UPSTREAM(name) BRIDGE_PRIVATE __typeof__(name) upstream_##name

// Whether Core Foundation laid the object out. Any other must be sent messages.
BRIDGE_PRIVATE bool is_made_by_cf(CFTypeRef object);

// Retains an object of Core Foundation, unless its last release has begun.
BRIDGE_PRIVATE BOOL retain_if_alive(CFTypeRef object);

BRIDGE_PRIVATE void make_shared_constants(void);

// Core Foundation keeps the counts of its objects, so the runtime must not.
#define COUNTED_BY_CF                          \
  -(instancetype)retain {                      \
    return (id)CFRetain(self);                 \
  }                                            \
  -(oneway void)release {                      \
    CFRelease(self);                           \
  }                                            \
  -(NSUInteger)retainCount {                   \
    return (NSUInteger)CFGetRetainCount(self); \
  }                                            \
  -(BOOL)retainWeakReference {                 \
    return retain_if_alive(self);              \
  }

// Makes CFGetTypeID() know a class of Foundation.
#define HAS_TYPE_ID(name, type_id)   \
  @implementation name (BatonTypeID) \
  -(CFTypeID)_cfTypeID {             \
    return type_id;                  \
  }                                  \
  @end

// Defines the two functions that copy an object of the type, for those of Foundation too.
#define COPIES(Type)                                                                           \
  UPSTREAM(CF##Type##CreateCopy);                                                              \
  CF##Type##Ref CF##Type##CreateCopy(CFAllocatorRef allocator, CF##Type##Ref original) {       \
    if (is_made_by_cf(original)) return upstream_CF##Type##CreateCopy(allocator, original);    \
    return (CF##Type##Ref)[(id)original copy];                                                 \
  }                                                                                            \
  UPSTREAM(CF##Type##CreateMutableCopy);                                                       \
  CFMutable##Type##Ref CF##Type##CreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, \
                                                   CF##Type##Ref original) {                   \
    if (!is_made_by_cf(original)) return (CFMutable##Type##Ref)[(id)original mutableCopy];     \
    return upstream_CF##Type##CreateMutableCopy(allocator, capacity, original);                \
  }

static inline NSRange to_ns_range(CFRange range) {
  return NSMakeRange((NSUInteger)range.location, (NSUInteger)range.length);
}

static inline CFRange to_cf_range(NSRange range) {
  return CFRangeMake((CFIndex)range.location, (CFIndex)range.length);
}

// Core Foundation checks no bounds, but Foundation's callers expect an exception.
BRIDGE_PRIVATE CFRange checked_range(NSRange range, NSUInteger length, SEL method);

// Begins the class of a type that is bridged. It has only the primitive methods, from which its
// superclass derives the rest. An instance that Foundation asks for is an ordinary one.
#define BRIDGED_CLASS(name, base)         \
  @interface name : base                  \
  @end                                    \
  @implementation name                    \
  COUNTED_BY_CF                           \
  +(id)allocWithZone : (NSZone*)zone {    \
    return (id)[base allocWithZone:zone]; \
  }
