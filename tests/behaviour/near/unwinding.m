// Exceptions and backtraces pass through the near library's frames.
#include <execinfo.h>

#include "imports.h"
#include "tracked.h"

static id exception;
static void (*volatile action)(void);

static void act(void) {
  if (action) action();
}

@interface Fragile : BatonObject
@end

@implementation Fragile
- (id)init {
  act();
  return self;
}
- (void)dealloc {
  act();
  [super dealloc];
}
@end

@interface Unready : BatonObject
@end

@implementation Unready
+ (void)initialize {
  act();
}
@end

// Clang takes it that a call of these by name throws nothing.
static void (*volatile release)(id) = objc_release;
static id (*volatile store_strong)(id*, id) = objc_storeStrong;
static void (*volatile pop_pool)(void*) = objc_autoreleasePoolPop;

static id victim;
static void by_release(void) { release(victim); }
static void by_store(void) { store_strong(&victim, nil); }
static void by_pool(void) {
  void* token = objc_autoreleasePoolPush();
  objc_autorelease(victim);
  pop_pool(token);
}
static void by_init(void) { victim = [[Fragile alloc] init]; }
static void by_initialize(void) { victim = [[Unready alloc] init]; }

static void throw_once(void) {
  action = NULL;
  @throw exception;
}

static void prepare(void) {
  CHECK(lies_in((void*)release, "/near.so") && is_near("objc_alloc_init"));
  action = NULL;
  // Until a class has been used, the near library leaves it to the runtime.
  release([[Fragile alloc] init]);
  victim = [[Fragile alloc] init];
}

static void check_thrown(void (*cause)(void)) {
  prepare();
  exception = [Tracked new];
  id caught = nil;
  void* pool = objc_autoreleasePoolPush();
  action = throw_once;
  @try {
    cause();
  } @catch (Tracked* thrown) {
    caught = thrown;
  }
  objc_autoreleasePoolPop(pool);
  CHECK(caught == exception);
  release(exception);
  CHECK_EQ(take_deaths(), 1);
}

TEST(an_exception_from_dealloc) {
  check_thrown(by_release);
  check_thrown(by_store);
  check_thrown(by_pool);
}
TEST(an_exception_from_init) { check_thrown(by_init); }
TEST(an_exception_from_initialize) { check_thrown(by_initialize); }

static void* frames[64];
static int frame_count;
static void trace(void) { frame_count = backtrace(frames, 64); }

// Gives how many of the frames were the near library's.
__attribute__((noinline)) static int check_traced(void (*cause)(void)) {
  prepare();
  frame_count = 0;
  action = trace;
  cause();
  int near_frames = 0;
  for (int i = 0;; i++) {
    CHECK(i < frame_count);
    if (frames[i] == __builtin_return_address(0)) return near_frames;
    near_frames += lies_in(frames[i], "/near.so");
  }
}

TEST(a_backtrace_reaches_the_caller) {
  // The others may be left by a jump.
  CHECK(check_traced(by_store) > 0);
  check_traced(by_release);
  check_traced(by_pool);
  check_traced(by_init);
}
