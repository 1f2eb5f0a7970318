#include "value.h"

@implementation Value
+ (instancetype)valueWithInteger:(int64_t)integer {
  Value* value = [[self alloc] init];
  value.integer = integer;
  return value;
}
- (BOOL)isTrue {
  return self.integer != 0;
}
@end
