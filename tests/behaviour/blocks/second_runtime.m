// ARC code in a process that has a second blocks runtime, before or after this one.
#include <Block.h>
#include <Block_private.h>

#include "tracked.h"

typedef int (^Reader)(void);

static Reader kept;
static __weak Reader watched;

__attribute__((noinline)) static void keep_reader(int value) {
  Tracked* object = [Tracked new];
  object->value = value;
  __block Tracked* second = [Tracked new];
  __block int calls = 0;
  Reader inner = ^{
    return object->value + second->value;
  };
  kept = ^{
    return inner() + calls++;
  };
}

__attribute__((noinline)) static void drop_reader(void) {
  CHECK_EQ(take_deaths(), 0);
  kept = nil;
  CHECK_EQ(take_deaths(), 2);
}

TEST(both_runtimes_count_one_block) {
  keep_reader(10);
  CHECK_EQ(kept(), 10);
  void* queued = _Block_copy((__bridge void*)kept);
  kept = nil;
  CHECK(_Block_tryRetain(queued) && !_Block_isDeallocating(queued));
  _Block_release(queued);
  kept = (__bridge_transfer Reader)queued;
  CHECK_EQ(kept(), 11);
  drop_reader();
}

TEST(a_pool_keeps_it) {
  keep_reader(0);
  @autoreleasepool {
    __autoreleasing Reader pooled_reader = kept;
    kept = nil;
    CHECK_EQ(pooled_reader() + take_deaths(), 0);
  }
  CHECK_EQ(take_deaths(), 2);
}

TEST(it_takes_messages) {
  keep_reader(3);
  @autoreleasepool {
    Reader copy = [kept copy];
    CHECK(copy == kept && copy() == 3);
  }
  drop_reader();
}

TEST(its_death_clears_weak_references_and_associations) {
  keep_reader(5);
  @autoreleasepool {
    watched = kept;
    objc_setAssociatedObject(kept, &kept, [Tracked new], OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK_EQ(watched(), 5);
    CHECK_STR(_Block_signature((__bridge void*)kept), sizeof(id) == 8 ? "i8@?0" : "i4@?0");
  }
  CHECK_EQ(take_deaths(), 0);
  kept = nil;
  CHECK_EQ(take_deaths(), 3);
  CHECK(!watched);
}

TEST(also_if_it_captures_no_object) {
  static volatile int number = 4;
  const int captured = number;
  @autoreleasepool {
    watched = kept = ^{
      return captured;
    };
    CHECK_EQ(watched(), 4);
  }
  kept = nil;
  CHECK(!watched);
}

TEST(it_can_be_a_method) {
  IMP imp;
  @autoreleasepool {
    Tracked* object = [Tracked new];
    imp = imp_implementationWithBlock(^(id self) {
      return object->value + 1;
    });
  }
  CHECK_EQ(((int (*)(id, SEL))imp)(nil, NULL) + take_deaths(), 1);
  CHECK(imp_removeBlock(imp));
  CHECK_EQ(take_deaths(), 1);
}
