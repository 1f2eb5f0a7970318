// An exception keeps its object alive, and no longer than it lasts itself.
#include "pool_test.h"

static void drain_pool_while_unwinding() {
  void* pool = objc_autoreleasePoolPush();
  @try {
    throw_disk_failure();
  } @finally {
    objc_autoreleasePoolPop(pool);
  }
}

POOL_TEST(object_outlives_a_pool_drained_on_the_way) {
  int live_in_handler = 0;
  @try {
    call_and_rethrow_anything(drain_pool_while_unwinding);
  } @catch (DiskFailure* failure) {
    live_in_handler = live_failures();
  }
  CHECK_EQ(live_in_handler, 1);
  CHECK_EQ(live_failures(), 0);
}

POOL_TEST(count_is_as_before_once_the_handler_ends) {
  static id thrown;
  thrown = [Failure new];
  CHECK(call_and_swallow_anything([] { call_and_rethrow_anything([] { @throw thrown; }); }));
  CHECK_EQ([thrown retainCount], 1);
  [thrown release];
}

// The sanitizers would see a release of the dead object.
POOL_TEST(handler_may_dispose_of_the_object_by_hand) {
  @try {
    throw_object([Failure new]);
  } @catch (Failure* failure) {
    [failure dealloc];
  }
}

@interface SelfThrower : Failure
@end
@implementation SelfThrower
- (void)dealloc {
  id caught = nil;
  @try {
    throw_object(self);
  } @catch (id object) {
    caught = object;
  }
  CHECK(caught == self);
  [super dealloc];
}
@end

POOL_TEST(dying_object_can_be_thrown) { [[SelfThrower new] release]; }

@interface SelfCounting : Failure {
 @public
  int extra_references;
}
@end
@implementation SelfCounting
- (instancetype)retain {
  extra_references++;
  return self;
}
- (oneway void)release {
  if (extra_references-- == 0) [self dealloc];
}
@end

POOL_TEST(object_that_counts_for_itself_is_kept_too) {
  SelfCounting* thrown = [SelfCounting new];
  int live_in_handler = 0;
  @try {
    throw_object(thrown);
  } @catch (id object) {
    [thrown release];
    live_in_handler = live_failures();
  }
  CHECK_EQ(live_in_handler, 1);
}
