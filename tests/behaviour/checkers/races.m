// ThreadSanitizer sees the order that the runtime provides, and no more than that. Threads take
// turns through relaxed atomics here, which order nothing.
#include <Block.h>

#include "tracked.h"

static int turn;

static void await_turn(int wanted) {
  WAIT_UNTIL(__atomic_load_n(&turn, __ATOMIC_RELAXED) == wanted);
}
static void give_turn(int next) { __atomic_store_n(&turn, next, __ATOMIC_RELAXED); }

static void run_second(void* block) {
  await_turn(1);
  ((void (^)(void))block)();
  give_turn(0);
}

static void in_turn(void (^first)(void), void (^second)(void)) {
  TestThread* other = test_thread_start(run_second, second);
  first();
  give_turn(1);
  test_thread_join(other);
}

static Tracked* new_with_value(void) {
  Tracked* object = [Tracked new];
  object->value = 1;
  return object;
}

static void check_value(id object) { CHECK_EQ(((Tracked*)object)->value, 1); }

TEST(the_last_release_follows_every_other) {
  for (int way = 0; way < 3; way++) {
    Tracked* object = objc_retain(new_dying_with(check_value));
    void (^release)(void) = ^{
      if (way == 0) objc_release(object);
      if (way == 1) objc_release_fast_np(object);
      @autoreleasepool {
        if (way == 2) objc_autorelease(object);
      }
    };
    in_turn(
        ^{
          object->value = 1;
          release();
        },
        release);
  }
  CHECK_EQ(take_deaths(), 3);
}

TEST(a_weak_reference_publishes) {
  static id slot;
  __block id object;
  in_turn(
      ^{
        objc_storeWeak(&slot, object = new_with_value());
      },
      ^{
        check_value(peek_weak(&slot));
      });
  objc_release(object);
}

@interface Holder : BatonObject
@property (atomic, retain) id held;
@end

static int set_up;

@implementation Holder
@end

@interface Lazy : BatonObject
@end

@implementation Lazy
+ (void)initialize {
  set_up = 1;
}
+ (int)setUp {
  return set_up;
}
@end

TEST(atomic_properties_and_associations_publish) {
  Holder* holder = [Holder new];
  in_turn(
      ^{
        objc_release(holder.held = new_with_value());
      },
      ^{
        check_value(holder.held);
        holder.held = nil;
      });
  in_turn(
      ^{
        id value = new_with_value();
        objc_setAssociatedObject(holder, &turn, value, OBJC_ASSOCIATION_RETAIN);
        objc_release(value);
      },
      ^{
        check_value(objc_getAssociatedObject(holder, &turn));
      });
  objc_release(holder);
}

TEST(synchronized_orders) {
  Tracked* object = [Tracked new];
  void (^add)(void) = ^{
    @synchronized(object) {
      object->value++;
    }
  };
  in_turn(add, add);
  CHECK_EQ(object->value, 2);
  objc_release(object);
}

TEST(initialize_comes_before_every_message) {
  void (^use)(void) = ^{
    CHECK_EQ([Lazy setUp], 1);
  };
  in_turn(use, use);
}

static int (^new_counter(void))(void) {
  __block int calls = 0;
  return Block_copy(^{
    return calls += 1;
  });
}

TEST(a_block_is_freed_after_its_last_use) {
  int (^block)(void) = Block_copy(new_counter());
  in_turn(
      ^{
        block();
        Block_release(block);
      },
      ^{
        CHECK_EQ(count_of(block), 1);
        Block_release(block);
      });
}

FATAL_TEST(a_true_race_is_not_hidden_by_counts_and_messages, "data race") {
  Tracked* object = [[Tracked new] self];
  void (^add)(void) = ^{
    objc_retain([object self]);
    object->value++;
    objc_release([object self]);
  };
  in_turn(add, add);
}
