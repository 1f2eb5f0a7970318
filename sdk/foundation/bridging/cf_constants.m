// kCFNull is [NSNull null], and kCFBooleanTrue is @YES. They must exist before main() runs, but a
// message to Foundation would initialise all of it. So they are made here, for Foundation too.
// Flags: -fno-objc-arc -Wno-objc-protocol-method-implementation
#include <objc/runtime.h>

#include "bridging.h"

// To everyone else these are constants.
id cf_null __asm__("kCFNull");
id cf_true __asm__("kCFBooleanTrue");
id cf_false __asm__("kCFBooleanFalse");

void make_shared_constants(void) {
  Class boolean = objc_getClass("NSBoolNumber");
  Ivar value = class_getInstanceVariable(boolean, "value");
  if (!value || *ivar_getTypeEncoding(value) != *@encode(int)) abort();
  cf_null = class_createInstance(objc_getClass("NSNull"), 0);
  cf_false = class_createInstance(boolean, 0);
  cf_true = class_createInstance(boolean, 0);
  *(int*)((char*)cf_true + ivar_getOffset(value)) = 1;
}

@implementation NSNull (BatonBridging)
+ (id)alloc {
  return cf_null;
}

+ (id)allocWithZone:(NSZone*)zone {
  return cf_null;
}

+ (NSNull*)null {
  return cf_null;
}

- (id)valueForUndefinedKey:(NSString*)key {
  return self;
}

- (CFTypeID)_cfTypeID {
  return CFNullGetTypeID();
}
@end

@implementation NSNumber (BatonBridging)
+ (NSNumber*)numberWithBool:(BOOL)value {
  if (self == [NSNumber class]) return value ? cf_true : cf_false;
  return [[[self alloc] initWithBytes:&value objCType:@encode(BOOL)] autorelease];
}

- (id)initWithBool:(BOOL)value {
  [self release];
  return [(value ? cf_true : cf_false) retain];
}

- (CFTypeID)_cfTypeID {
  return self == cf_true || self == cf_false ? CFBooleanGetTypeID() : CFNumberGetTypeID();
}
@end
