// The text for a value that an assertion has compared.
#import <objc/encoding.h>

#import "internal.h"

// With the fewest digits that tell it from its neighbours.
static NSString* describe_real(long double value, char type) {
  char text[64];
  for (int digits = FLT_DIG; digits <= LDBL_DECIMAL_DIG; digits++) {
    snprintf(text, sizeof text, "%.*Lg", digits, value);
    long double read = type == _C_FLT   ? strtof(text, NULL)
                       : type == _C_DBL ? strtod(text, NULL)
                                        : strtold(text, NULL);
    if (read == value) break;
  }
  return @(text);
}

static NSString* describe_object(id object) {
  if (!object) return @"(null)";
  // A strict mock raises, and a root class may lack the method.
  __block NSString* description;
  if (class_respondsToSelector(object_getClass(object), @selector(description))) {
    xct_catch(^{
      description = [object description];
    });
  }
  return description
             ?: [NSString stringWithFormat:@"<%s: %p>", object_getClassName(object), object];
}

NSString* xct_describe_value(const char* type, const void* value) {
#define AS(Type) (*(Type const*)value)
  char code = *objc_skip_type_qualifiers(type);
  switch (code) {
    case _C_BOOL:
      return AS(bool) ? @"true" : @"false";
    case _C_CHR:
      return @((int)AS(signed char)).stringValue;
    case _C_UCHR:
      return @((int)AS(unsigned char)).stringValue;
    case _C_SHT:
      return @(AS(short)).stringValue;
    case _C_USHT:
      return @(AS(unsigned short)).stringValue;
    case _C_INT:
      return @(AS(int)).stringValue;
    case _C_UINT:
      return @(AS(unsigned)).stringValue;
    case _C_LNG:
      return @(AS(long)).stringValue;
    case _C_ULNG:
      return @(AS(unsigned long)).stringValue;
    case _C_LNG_LNG:
      return @(AS(long long)).stringValue;
    case _C_ULNG_LNG:
      return @(AS(unsigned long long)).stringValue;
    case _C_FLT:
      return describe_real(AS(float), code);
    case _C_DBL:
      return describe_real(AS(double), code);
    case _C_LNG_DBL:
      return describe_real(AS(long double), code);
    case _C_SEL:
      return NSStringFromSelector(AS(SEL)) ?: @"(null)";
    case _C_ID:
    case _C_CLASS:
      return describe_object((__bridge id)AS(void*));
    // It was the pointers that were compared, and there may be no string behind them.
    case _C_CHARPTR:
    case _C_PTR:
      return [NSString stringWithFormat:@"%#" PRIxPTR, AS(uintptr_t)];
    default:
      return [NSString stringWithFormat:@"a value of the type %s", type];
  }
#undef AS
}
