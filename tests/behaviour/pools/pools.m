// The runtime's own pools.
#include "tracked.h"

#ifndef _WIN32
#include <pthread.h>
#endif

// With this marker, a Foundation leaves the pools to the runtime.
@interface NSAutoreleasePool : BatonObject
@end
@implementation NSAutoreleasePool
- (void)_ARCCompatibleAutoreleasePool {
}
@end

static void add_objects(int count) {
  for (int i = 0; i < count; i++) objc_autorelease([Tracked new]);
}

static int next_value;
static void check_order(id self) { CHECK_EQ(((Tracked*)self)->value, --next_value); }

TEST(the_newest_is_released_first_across_pages) {
  @autoreleasepool {
    for (; next_value < 3000; next_value++) {
      [new_dying_with(check_order) autorelease]->value = next_value;
    }
    CHECK_EQ(pooled(), 3000);
  }
  CHECK_EQ(take_deaths(), 3000);
  CHECK_EQ(pooled(), 0);
}

TEST(a_pool_can_start_at_every_place_in_a_page) {
  id object = [Tracked new];
  @autoreleasepool {
    for (unsigned long depth = 0; depth < 2200; depth++) {
      @autoreleasepool {
        add_objects(2);
        objc_retainAutorelease(object);
      }
      CHECK_EQ(take_deaths(), 2);
      CHECK_EQ(pooled(), depth);
      objc_retainAutorelease(object);
    }
    CHECK_EQ(objc_arc_autorelease_count_for_object_np(object), 2200);
    CHECK_EQ(objc_arc_autorelease_count_for_object_np([Tracked class]), 0);
  }
  CHECK_EQ(count_of(object), 1);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}

TEST(an_outer_pop_drains_inner_pools_whose_tokens_are_then_harmless) {
  enum { DEPTH = 500 };
  void* tokens[DEPTH];
  for (int i = 0; i < DEPTH; i++) {
    tokens[i] = objc_autoreleasePoolPush();
    add_objects(i % 2);
  }
  CHECK_EQ(pooled(), DEPTH / 2);
  objc_autoreleasePoolPop(tokens[0]);
  CHECK_EQ(take_deaths(), DEPTH / 2);
  @autoreleasepool {
    @autoreleasepool {
      add_objects(DEPTH);
      for (int i = 1; i < DEPTH; i++) objc_autoreleasePoolPop(tokens[i]);
      CHECK_EQ(take_deaths(), 0);
    }
  }
  CHECK_EQ(take_deaths(), DEPTH);
}

TEST(a_pool_stays_usable_however_often_it_is_popped) {
  @autoreleasepool {
    add_objects(1);
    void* token = objc_autoreleasePoolPush();
    for (int i = 0; i < 6; i++) {
      add_objects(i % 3 * 700);
      @autoreleasepool {
        add_objects(1);
      }
      CHECK_EQ(take_deaths(), 1);
      add_objects(1);
      objc_autoreleasePoolPop(token);
      CHECK_EQ(take_deaths(), i % 3 * 700 + 1);
    }
  }
  CHECK_EQ(take_deaths(), 1);
}

static void echo(id self) {
  const int remaining = ((Tracked*)self)->value;
  if (remaining == 0) return;
  @autoreleasepool {
    add_objects(1);
  }
  add_objects(600);
  [new_dying_with(echo) autorelease]->value = remaining - 1;
  objc_autoreleasePoolPush();
}

TEST(dealloc_may_refill_the_pool_and_leak_inner_ones) {
  @autoreleasepool {
    [new_dying_with(echo) autorelease]->value = 20;
  }
  CHECK_EQ(take_deaths(), 1 + 20 * 602);
  CHECK_EQ(pooled(), 0);
}

static void* token_to_pop;
static void pop_token(id self) { objc_autoreleasePoolPop(token_to_pop); }

TEST(dealloc_may_pop_its_own_pool_or_an_outer_one) {
  for (int outer = 0; outer < 2; outer++) {
    @autoreleasepool {
      add_objects(1);
      void* tokens[2];
      for (int i = 1; i >= 0; i--) {
        tokens[i] = objc_autoreleasePoolPush();
        add_objects(600);
      }
      token_to_pop = tokens[outer];
      [new_dying_with(pop_token) autorelease];
      objc_autoreleasePoolPop(tokens[0]);
      CHECK_EQ(take_deaths(), 601 + outer * 600);
    }
    CHECK_EQ(take_deaths(), 601 - outer * 600);
  }
}

static void throw_from_dealloc(id self) { @throw [Tracked class]; }

TEST(a_drain_can_go_on_after_dealloc_throws) {
  void* token = objc_autoreleasePoolPush();
  add_objects(2);
  id thrower = [new_dying_with(throw_from_dealloc) autorelease];
  add_objects(3);
  @try {
    objc_autoreleasePoolPop(token);
    CHECK(false);
  } @catch (id exception) {
    CHECK_EQ(take_deaths(), 3);
  }
  objc_autoreleasePoolPop(token);
  CHECK_EQ(take_deaths(), 2);
  object_dispose(thrower);
}

static void leave_pools_open(void* unused) {
  CHECK_EQ(pooled(), 0);
  add_objects(1);
  objc_autoreleasePoolPush();
  [new_dying_with(echo) autorelease]->value = 3;
  objc_autoreleasePoolPush();
  objc_autoreleaseReturnValue([Tracked new]);
}

TEST(a_thread_drains_its_own_pools_when_it_ends) {
  @autoreleasepool {
    add_objects(1);
    run_on_thread(leave_pools_open, NULL);
    CHECK_EQ(take_deaths(), 3 + 3 * 602);
  }
  CHECK_EQ(take_deaths(), 1);
}

#ifndef _WIN32  // Key destructors are POSIX's.
static pthread_key_t late_key;

static void use_pools_late(void* token) {
  // The runtime's destructor is the last of its round.
  static bool is_second_round;
  if (!is_second_round) {
    is_second_round = true;
    pthread_setspecific(late_key, token);
    return;
  }
  objc_autoreleasePoolPop(token);
  @autoreleasepool {
    add_objects(2);
  }
  add_objects(1);
}

static void set_late_key(void* unused) {
  pthread_setspecific(late_key, objc_autoreleasePoolPush());
  add_objects(1);
}

TEST(pools_work_in_exit_code_that_runs_after_the_runtimes) {
  objc_autoreleasePoolPop(objc_autoreleasePoolPush());
  CHECK_EQ(pthread_key_create(&late_key, use_pools_late), 0);
  run_on_thread(set_late_key, NULL);
  CHECK_EQ(take_deaths(), 4);
}
#endif

FATAL_TEST(a_garbage_token, "is not a pool token of this thread") {
  int garbage;
  objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(&garbage);
}

FATAL_TEST(another_threads_token, "is not a pool token of this thread") {
  run_on_thread(objc_autoreleasePoolPop, objc_autoreleasePoolPush());
}
