#include "order.h"

#include "line.h"

@implementation Order
- (instancetype)init {
  if ((self = [super init])) _lines = [NSMutableArray array];
  return self;
}
- (NSUInteger)total {
  NSUInteger total = 0;
  for (Line* line in self.lines) total += [line cost];
  return total;
}
@end
