#include "twin.h"

#include <objc/objc-arc.h>

@implementation Twin
- (instancetype)init {
  self = [super init];
  stored = 10;
  return self;
}
- (int)answer {
  return stored + ANSWER;
}
@end

EXPORTED int twin_answer(void) {
  // The fragile ABI would look for NSAutoreleasePool in @autoreleasepool.
  void* pool = objc_autoreleasePoolPush();
  const int answer = [[[Twin new] autorelease] answer];
  objc_autoreleasePoolPop(pool);
  return answer;
}
