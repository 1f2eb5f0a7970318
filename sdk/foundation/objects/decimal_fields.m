// Apple's code knows a decimal that is no number by its fields: it has no digits, and is negative.
// Flags: -Wno-objc-protocol-method-implementation
#define EXPOSE_NSDecimalNumber_IVARS 1
#import <Foundation/Foundation.h>

@implementation NSDecimalNumber (BatonFields)

- (NSDecimal)decimalValue {
  if (!data.validNumber) return (NSDecimal){._isNegative = YES};
  NSDecimal value;
  NSDecimalCopy(&value, &data);
  if (value._length == 0) value._isNegative = NO;
  return value;
}

@end
