// Moves ownership between Objective-C and Core Foundation. <CoreFoundation/CFBase.h> includes this.
#pragma once

#ifdef __OBJC__
#if __has_feature(objc_arc)

#define BATON_CFSTR(text) ((__bridge CFStringRef) @"" text)

static inline CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
  return (__bridge_retained CFTypeRef)object;
}

static inline id CFBridgingRelease(__attribute__((cf_consumed)) CFTypeRef object) {
  return (__bridge_transfer id)object;
}

#else

#define BATON_CFSTR(text) ((CFStringRef) @"" text)

static inline CF_RETURNS_RETAINED CFTypeRef CFBridgingRetain(id object) {
  return object ? CFRetain(object) : object;
}

static inline id CFBridgingRelease(__attribute__((cf_consumed)) CFTypeRef object) {
  return (id)(object ? CFAutorelease(object) : object);
}

#endif
#endif
