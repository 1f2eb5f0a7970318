// Numbers, data, dates and errors, in both directions.
// Flags: -fno-objc-arc
#include "bridging.h"

BRIDGED_CLASS(NSCFNumber, NSNumber)

// Foundation's number of the same value.
static NSNumber* twin_of(NSCFNumber* number) {
  if (CFNumberIsFloatType((CFNumberRef)number)) {
    double real = 0;
    CFNumberGetValue((CFNumberRef)number, kCFNumberDoubleType, &real);
    return @(real);
  }
  long long whole = 0;
  CFNumberGetValue((CFNumberRef)number, kCFNumberLongLongType, &whole);
  return @(whole);
}

// NOLINTBEGIN(bugprone-macro-parentheses): methods are no expressions.
#define AS_TWIN(Type, method)      \
  -(Type)method {                  \
    return [twin_of(self) method]; \
  }
// NOLINTEND(bugprone-macro-parentheses)

AS_TWIN(const char*, objCType)
AS_TWIN(BOOL, boolValue)
AS_TWIN(signed char, charValue)
AS_TWIN(unsigned char, unsignedCharValue)
AS_TWIN(short, shortValue)
AS_TWIN(unsigned short, unsignedShortValue)
AS_TWIN(int, intValue)
AS_TWIN(unsigned, unsignedIntValue)
AS_TWIN(long, longValue)
AS_TWIN(unsigned long, unsignedLongValue)
AS_TWIN(long long, longLongValue)
AS_TWIN(unsigned long long, unsignedLongLongValue)
AS_TWIN(NSInteger, integerValue)
AS_TWIN(NSUInteger, unsignedIntegerValue)
AS_TWIN(float, floatValue)
AS_TWIN(double, doubleValue)

- (void)getValue:(void*)value {
  [twin_of(self) getValue:value];
}

- (NSComparisonResult)compare:(NSNumber*)other {
  return [twin_of(self) compare:other];
}

- (NSString*)descriptionWithLocale:(id)locale {
  return [twin_of(self) descriptionWithLocale:locale];
}
@end

BRIDGED_CLASS(NSCFData, NSMutableData)

- (NSUInteger)length {
  return (NSUInteger)CFDataGetLength((CFDataRef)self);
}

- (NSUInteger)capacity {
  return self.length;
}

- (const void*)bytes {
  return CFDataGetBytePtr((CFDataRef)self);
}

- (void*)mutableBytes {
  return CFDataGetMutableBytePtr((CFMutableDataRef)self);
}

- (void)setLength:(NSUInteger)length {
  CFDataSetLength((CFMutableDataRef)self, (CFIndex)length);
}
@end

HAS_TYPE_ID(NSData, CFDataGetTypeID())
COPIES(Data)

BRIDGED_CLASS(NSCFDate, NSDate)

- (NSTimeInterval)timeIntervalSinceReferenceDate {
  return CFDateGetAbsoluteTime((CFDateRef)self);
}

- (id)copyWithZone:(NSZone*)zone {
  return [self retain];
}
@end

HAS_TYPE_ID(NSDate, CFDateGetTypeID())

// NSError's methods use its ivars, so every error is one of Foundation's.
CFErrorRef CFErrorCreate(CFAllocatorRef allocator, CFStringRef domain, CFIndex code, CFDictionaryRef info) {
  return (CFErrorRef)[[NSError alloc] initWithDomain:(NSString*)domain
                                                code:code
                                            userInfo:(NSDictionary*)info];
}

HAS_TYPE_ID(NSError, CFErrorGetTypeID())
