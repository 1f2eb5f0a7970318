// What guards.m loads.
#include <objc/BatonObject.h>

@interface Extended : BatonObject
@end

@implementation Extended (Later)
- (int)extended {
  return 2;
}
@end
