// A pool is kept even if all that it holds is a call of the runtime, which may run a class's code.
#include "tracked.h"

static void* (*volatile autorelease)(void*) = (void* (*)(void*))objc_autorelease;

static void leave_one_in_the_pool(void) { autorelease((__bridge_retained void*)[Tracked new]); }

@interface Untidy : BatonObject
@end

@implementation Untidy
- (void)dealloc {
  leave_one_in_the_pool();
}
@end

Untidy* held;

__attribute__((noinline)) static void drop(void) {
  @autoreleasepool {
    held = nil;
  }
}

__attribute__((noinline)) static void forget(void) { held = nil; }

__attribute__((noinline)) static void drop_in_a_callee(void) {
  @autoreleasepool {
    forget();
  }
}

__attribute__((noinline)) static void drop_between_pools(void) {
  @autoreleasepool {
    @autoreleasepool {
    }
    held = nil;
  }
}

__attribute__((noinline)) static void drop_at_the_end_of_a_scope(void) {
  @autoreleasepool {
    __attribute__((objc_precise_lifetime)) Untidy* local = held;
    held = nil;
  }
}

static void check_drains(void (*body)(void)) {
  @autoreleasepool {
    held = [Untidy new];
    body();
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(a_last_release) { check_drains(drop); }
TEST(a_last_release_in_a_callee) { check_drains(drop_in_a_callee); }
TEST(a_pool_around_an_empty_one) { check_drains(drop_between_pools); }
TEST(the_end_of_a_scope) { check_drains(drop_at_the_end_of_a_scope); }

// Clang 19 deletes only a constructor's pools. At start-up this one has nothing to release.
__attribute__((constructor, noinline)) static void drop_in_a_constructor(void) {
  @autoreleasepool {
    held = nil;
  }
}
TEST(a_constructor) { check_drains(drop_in_a_constructor); }
