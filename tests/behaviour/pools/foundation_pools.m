// Pools that are instances of an NSAutoreleasePool which does not build on the runtime's.
#include "overriding.h"

@interface NSAutoreleasePool : BatonObject {
 @public
  NSAutoreleasePool* outer;
  id objects[8];
  int count;
}
@end

static NSAutoreleasePool* current;

@implementation NSAutoreleasePool
+ (void)addObject:(id)object {
  current->objects[current->count++] = object;
}
- (instancetype)init {
  outer = current;
  return current = self;
}
- (void)dealloc {
  while (count > 0) [objects[--count] release];
  current = outer;
  [super dealloc];
}
@end

TEST(pools_are_instances_of_the_class) {
  void* token = objc_autoreleasePoolPush();
  CHECK(token == current && token);
  objc_autorelease([Tracked new]);
  @autoreleasepool {
    CHECK(current->outer == token);
    id object = objc_retainAutoreleasedReturnValue(objc_autoreleaseReturnValue([Tracked new]));
    objc_release(objc_retainAutorelease(object));
    CHECK_EQ(current->count, 2);
  }
  CHECK_EQ(take_deaths(), 1);
  objc_autoreleasePoolPop(token);
  CHECK_EQ(take_deaths(), 1);
  CHECK(current == nil);
}

TEST(an_override_is_called_once) {
  @autoreleasepool {
    objc_autorelease([Overriding new]);
    CHECK_EQ(autoreleases, 1);
    CHECK_EQ(current->count, 1);
  }
  CHECK_EQ(take_deaths(), 1);
}
