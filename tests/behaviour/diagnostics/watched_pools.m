// Hand-off statistics, missing pools, the high-water mark and the pool dump.
#include <objc/objc-arc.h>
#include <stdio.h>

#include "check.h"
#include "watched_returns.h"

// Its -dealloc leaves one result in the pool.
@interface Careless : Item
@end

@implementation Careless
- (void)dealloc {
  [Item item];
  [super dealloc];
}
@end

// Stands in for Foundation's class.
static id current_pool;

@interface NSAutoreleasePool : BatonObject
@end

@implementation NSAutoreleasePool
- (void)_ARCCompatibleAutoreleasePool {
}
+ (id)currentPool {
  return current_pool;
}
@end

static void say(const char* text) {
  fputs(text, stderr);
  fflush(stderr);
}

static void autorelease_items(int count) {
  for (int i = 0; i < count; i++) objc_autorelease([Item new]);
}

static void need_the_handoff(void) { SKIP_UNLESS(HANDS_OFF, "this build reads no code"); }

OUTPUT_TEST(all_handed_off, "at most 0 pending.*5 of 5 returns skipped the pool .100%.") {
  need_the_handoff();
  @autoreleasepool {
    for (int i = 0; i < 5; i++) claim_item();
    CHECK_EQ(objc_arc_autorelease_count_np(), 0);
  }
}

OUTPUT_TEST(misses_by_site, "1 of 4 returns skipped the pool .25%.*often:.* 2 .* 1 ") {
  need_the_handoff();
  @autoreleasepool {
    [Item item];
    claim_item();
    for (volatile int i = 0; i < 2; i++) [Item item];
    CHECK_EQ(objc_arc_autorelease_count_np(), 3);
  }
}

OUTPUT_TEST(look_alike_caller_is_a_miss, "0 of 1 returns skipped") {
  @autoreleasepool {
    object_getClass([Item item]);
  }
}

OUTPUT_TEST(late_claim_of_a_plain_autorelease_is_a_miss, "0 of 2 returns skipped.* 2 ") {
  id (*volatile claim)(id) = objc_retainAutoreleasedReturnValue;
  @autoreleasepool {
    for (volatile int i = 0; i < 2; i++) {
      id volatile item = objc_autorelease([Item new]);
      CHECK(object_getClass(item));
      for (int again = 0; again < 2; again++) objc_release(claim(item));
    }
  }
}

OUTPUT_TEST(plain_autoreleases_are_not_returns, "1 of 1 returns skipped") {
  need_the_handoff();
  @autoreleasepool {
    autorelease_items(3);
    claim_item();
  }
}

OUTPUT_TEST(returns_during_a_drain, "1 of 2 returns skipped") {
  need_the_handoff();
  @autoreleasepool {
    objc_autorelease([Busy new]);
    objc_autorelease([Careless new]);
  }
}

static void claim_on_thread(void* unused) { claim_item(); }

OUTPUT_TEST(last_return_of_a_thread, "1 of 1 returns skipped") {
  need_the_handoff();
  test_thread_join(test_thread_start(claim_on_thread, NULL));
}

OUTPUT_TEST(no_pool, "MISSING POOLS: [^ ]+, of class Item, is autoreleased with no pool.*#0") {
  autorelease_items(1);
}

OUTPUT_TEST(no_pool_after_the_last_is_popped, "MISSING POOLS: [^ ]+, of class Item") {
  objc_autoreleasePoolPop(objc_autoreleasePoolPush());
  autorelease_items(1);
}

OUTPUT_TEST(no_pool_for_look_alike_caller, "MISSING POOLS: [^ ]+, of class Item") {
  object_getClass([Item item]);
}

OUTPUT_TEST(no_warning_where_none_is_due, "begin end") {
  need_the_handoff();
  say("begin ");
  claim_item();
  @autoreleasepool {
    objc_autoreleasePoolPop(objc_autoreleasePoolPush());
    autorelease_items(1);
  }
  // What -emptyPool does.
  current_pool = [NSAutoreleasePool new];
  void* token = objc_autoreleasePoolPush();
  objc_autoreleasePoolPop(token);
  autorelease_items(1);
  objc_autoreleasePoolPop(token);
  say("end\n");
}

OUTPUT_TEST(highwater, "new mark of 300 pending[^m]*#0.*new mark of 1200 .*at most 1210 pending") {
  const int counts[] = {300, 1200, 1210, 5};
  for (int i = 0; i < 4; i++) {
    @autoreleasepool {
      autorelease_items(counts[i]);
    }
  }
}

OUTPUT_TEST(dump_of_nothing, "POOLS: 0 pending releases") { _objc_autoreleasePoolPrint(); }

OUTPUT_TEST(dump, "2002 pending.*pool 1:.* Item, 2000 times.*pool 2:[^I]*pool 3:.* Busy.* Item") {
  @autoreleasepool {
    id repeated = [Item new];
    for (int i = 0; i < 2000; i++) objc_retainAutorelease(repeated);
    [repeated release];
    objc_autoreleasePoolPush();
    objc_autoreleasePoolPush();
    objc_autorelease([Busy new]);
    autorelease_items(1);
    _objc_autoreleasePoolPrint();
  }
}
