// The lives of Core Foundation's objects.
// Flags: -fno-objc-arc
#include <objc/objc-arc.h>
#include <objc/runtime.h>

#include "bridging.h"

// Private to gnustep-corebase.
BRIDGE_PRIVATE extern Class* __CFRuntimeObjCClassTable;
BRIDGE_PRIVATE extern UInt32 __CFRuntimeClassTableCount, __CFRuntimeClassTableSize;
BRIDGE_PRIVATE extern Class NSCFTypeClass;
BRIDGE_PRIVATE void CFInitialize(void);
BRIDGE_PRIVATE void GSRuntimeInitializeConstants(void);
BRIDGE_PRIVATE void GSRuntimeDeallocateInstance(CFTypeRef object);

UPSTREAM(CFRetain);
UPSTREAM(CFRelease);
UPSTREAM(CFHash);
UPSTREAM(CFCopyDescription);
UPSTREAM(GSRuntimeDeallocateInstance);

bool is_made_by_cf(CFTypeRef object) {
  if (!object || ((uintptr_t)object & OBJC_SMALL_OBJECT_MASK)) return false;
  // Of another object this reads some ivar, or the slack of its memory. The class decides.
  CFTypeID type = (CFTypeID)((const CFRuntimeBase*)object)->_typeID;
  return type < __CFRuntimeClassTableCount &&
         (!__CFRuntimeObjCClassTable || object_getClass(object) == __CFRuntimeObjCClassTable[type]);
}

CFTypeRef CFRetain(CFTypeRef object) {
  return is_made_by_cf(object) ? upstream_CFRetain(object) : objc_retain(object);
}

void CFRelease(CFTypeRef object) {
  if (is_made_by_cf(object)) {
    upstream_CFRelease(object);
  } else {
    objc_release(object);
  }
}

// The word before an object that is not static counts all its references but one.
BOOL retain_if_alive(CFTypeRef object) {
  if (((const CFRuntimeBase*)object)->_flags.ro) return YES;
  CFIndex* word = (CFIndex*)object - 1;
  CFIndex extra = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (extra >= 0 && !__atomic_compare_exchange_n(word, &extra, extra + 1, true, __ATOMIC_RELAXED,
                                                    __ATOMIC_RELAXED)) {
  }
  return extra >= 0;
}

void GSRuntimeDeallocateInstance(CFTypeRef object) {
  objc_delete_weak_refs(object);
  objc_removeAssociatedObjects(object);
  upstream_GSRuntimeDeallocateInstance(object);
}

// Objects that are equal must hash alike, whichever side made them.
CFHashCode CFHash(CFTypeRef object) {
  CFTypeID type = is_made_by_cf(object) ? CFGetTypeID(object) : _kCFRuntimeNotATypeID;
  bool has_twins = type == _kCFRuntimeNotATypeID || type == CFStringGetTypeID() ||
                   type == CFNumberGetTypeID() || type == CFDataGetTypeID() ||
                   type == CFDateGetTypeID();
  return has_twins ? [(id)object hash] : upstream_CFHash(object);
}

CFStringRef CFCopyDescription(CFTypeRef object) {
  if (is_made_by_cf(object)) return upstream_CFCopyDescription(object);
  return (CFStringRef)[[(id)object description] copy];
}

CFRange checked_range(NSRange range, NSUInteger length, SEL method) {
  if (range.location > length || range.length > length - range.location) {
    [NSException raise:NSRangeException
                format:@"-%s: %@ is beyond the length %lu", sel_getName(method),
                       NSStringFromRange(range), length];
  }
  return to_cf_range(range);
}

// The class of the types that are not bridged.
@interface NSCFType : NSObject
@end

@implementation NSCFType
COUNTED_BY_CF

- (BOOL)isEqual:(id)other {
  return is_made_by_cf(other) && CFEqual(self, other);
}

- (NSUInteger)hash {
  return upstream_CFHash(self);
}

- (NSString*)description {
  return CFBridgingRelease(CFCopyDescription(self));
}
@end

HAS_TYPE_ID(NSObject, _kCFRuntimeNotATypeID)

// These classes are upstream's. They would take NSCFType's counting only in +initialize, by when
// the runtime may have counted an instance.
#define COUNTS_FROM_THE_START(name)    \
  @interface name : NSObject           \
  @end                                 \
  @implementation name (BatonCounting) \
  COUNTED_BY_CF                        \
  @end

COUNTS_FROM_THE_START(NSCFLocale)
COUNTS_FROM_THE_START(NSCFTimeZone)
COUNTS_FROM_THE_START(NSCFInputStream)
COUNTS_FROM_THE_START(NSCFOutputStream)

// Their +load calls this, but join_to_foundation() waits for all the classes.
BRIDGE_PRIVATE void NSCFInitialize(void) {}

// Runs after the constructor that loads this library's classes, which is first in the link.
__attribute__((constructor)) static void join_to_foundation(void) {
  CFInitialize();
  Class* classes = calloc(__CFRuntimeClassTableSize, sizeof(Class));
  NSCFTypeClass = objc_getClass("NSCFType");
  for (UInt32 type = 0; type < __CFRuntimeClassTableCount; type++) classes[type] = NSCFTypeClass;
  classes[CFArrayGetTypeID()] = objc_getClass("NSCFArray");
  classes[CFDataGetTypeID()] = objc_getClass("NSCFData");
  classes[CFDateGetTypeID()] = objc_getClass("NSCFDate");
  classes[CFDictionaryGetTypeID()] = objc_getClass("NSCFDictionary");
  classes[CFLocaleGetTypeID()] = objc_getClass("NSCFLocale");
  classes[CFNumberGetTypeID()] = objc_getClass("NSCFNumber");
  classes[CFReadStreamGetTypeID()] = objc_getClass("NSCFInputStream");
  classes[CFSetGetTypeID()] = objc_getClass("NSCFSet");
  classes[CFStringGetTypeID()] = objc_getClass("NSCFString");
  classes[CFTimeZoneGetTypeID()] = objc_getClass("NSCFTimeZone");
  classes[CFWriteStreamGetTypeID()] = objc_getClass("NSCFOutputStream");
  __CFRuntimeObjCClassTable = classes;
  GSRuntimeInitializeConstants();
  make_shared_constants();
}
