#include "number.h"

@implementation Number
+ (instancetype)numberWithValue:(uint32_t)value {
  return [[self alloc] initWithValue:value];
}
- (instancetype)initWithValue:(uint32_t)value {
  if ((self = [super init])) _value = value;
  return self;
}
- (uint32_t)hash {
  return self.value * 2654435761U;
}
- (BOOL)isEqualToNumber:(Number*)other {
  return self.value == other.value;
}
- (int)compare:(Number*)other {
  return (self.value > other.value) - (self.value < other.value);
}
@end
