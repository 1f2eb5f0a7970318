// ARC's calls in handlers and cleanups, which are funclets for MSVC targets, keep counts balanced.
#include <objc/objc-arc.h>

#include "check.h"
#include "failures.h"

@interface FailureSource : BatonObject
@property (strong) Failure* kept;
+ (Failure*)failure;
@end

@implementation FailureSource
+ (Failure*)failure {
  return [DiskFailure new];
}
@end

static __attribute__((noinline)) void throw_while_holding_objects() {
  __attribute__((objc_precise_lifetime)) Failure* held = [FailureSource failure];
  __weak Failure* weak = held;
  CHECK(weak == held);
  @throw [FailureSource failure];
}

TEST(cleanups_release_locals) {
  @autoreleasepool {
    CHECK(call_and_catch_failure(throw_while_holding_objects) == [DiskFailure class]);
  }
  CHECK_EQ(live_failures(), 0);
}

TEST(handler_keeps_and_drops_objects) {
  FailureSource* source = [FailureSource new];
  @autoreleasepool {
    @try {
      throw_while_holding_objects();
    } @catch (Failure* failure) {
      source.kept = [FailureSource failure];
      CHECK(source.kept != failure);
      source.kept = failure;
    }
  }
  CHECK_EQ(live_failures(), 1);
  @autoreleasepool {
    source.kept = nil;
  }
  CHECK_EQ(live_failures(), 0);
}

static void rethrow_while_holding_objects() {
  @try {
    throw_while_holding_objects();
  } @catch (id object) {
    __attribute__((objc_precise_lifetime)) Failure* held = [FailureSource failure];
    CHECK(held != object);
    @throw;
  }
}

TEST(rethrow_releases_the_locals_of_the_handler) {
  @autoreleasepool {
    CHECK(call_and_catch_failure(rethrow_while_holding_objects) == [DiskFailure class]);
  }
  CHECK_EQ(live_failures(), 0);
}

static Failure* made_in_finally;

static void make_object_in_finally() {
  @try {
    throw_while_holding_objects();
  } @finally {
    made_in_finally = [FailureSource failure];
  }
}

TEST(finally_keeps_an_object) {
  @autoreleasepool {
    CHECK(call_and_catch_failure(make_object_in_finally) == [DiskFailure class]);
  }
  CHECK_EQ(live_failures(), 1);
  made_in_finally = nil;
  CHECK_EQ(live_failures(), 0);
}

static void throw_out_of_a_pool() {
  @autoreleasepool {
    throw_while_holding_objects();
  }
}

TEST(pool_left_by_an_exception_drains_with_the_next_one_out) {
  @autoreleasepool {
    CHECK(call_and_catch_failure(throw_out_of_a_pool) == [DiskFailure class]);
    CHECK(live_failures() > 0);
  }
  CHECK_EQ(live_failures(), 0);
}
