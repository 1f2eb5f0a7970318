// The fragile ABI, on top of the runtime's own root class.
#include "mixed.h"

@implementation Fragile
- (instancetype)init {
  self = [super init];
  number = 40;
  return self;
}
- (int)measure:(BatonObject*)other {
  return number;
}
@end

@implementation Modern (Old)
- (int)fromOldCategory {
  return [self measure:nil] + 6;
}
@end
