// The ABIs whose handlers receive the object itself, and never tell the runtime that they ended.
#include "catching.h"

void throw_int(void);
int call_and_catch_int(void (*body)(void));
int uncaught_cxx_exceptions(void);

static void throw_int_past_finally(void) {
  @try {
    throw_int();
  } @catch (Failure* failure) {
    UNREACHED();
  } @finally {
    finally_runs++;
  }
}

TEST(cxx_exception_runs_finally_and_goes_on) {
  finally_runs = 0;
  void* pool = objc_autoreleasePoolPush();
  CHECK_EQ(call_and_catch_int(throw_int_past_finally), 7);
  objc_autoreleasePoolPop(pool);
  CHECK_EQ(finally_runs, 1);
  CHECK_EQ(uncaught_cxx_exceptions(), 0);
}

POOL_TEST(catch_all_swallows_a_cxx_exception) {
  BOOL caught = NO;
  @try {
    throw_int();
  } @catch (...) {
    caught = YES;
  }
  CHECK(caught);
  CHECK_EQ(uncaught_cxx_exceptions(), 0);
}

static void pop_pool(void** pool) { objc_autoreleasePoolPop(*pool); }

static __attribute__((noinline)) void drain_pool_while_unwinding(void) {
  __attribute__((cleanup(pop_pool))) void* pool = objc_autoreleasePoolPush();
  throw_disk_failure();
}

POOL_TEST(object_with_no_other_owner_lasts_until_the_pool_drains) {
  int live_in_handler = 0;
  @try {
    drain_pool_while_unwinding();
  } @catch (Failure* failure) {
    live_in_handler = live_failures();
  }
  CHECK_EQ(live_in_handler, 1);
}
