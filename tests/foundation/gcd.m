// libdispatch with ARC. gcd_objects.m is about its own objects.
#include <dlfcn.h>
#include <objc/objc-arc.h>

#include "support/witness.h"

static dispatch_queue_t workers(void) {
  return dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0);
}

// Blocks wait in it until finish(), so their frames are dead by then.
static dispatch_queue_t new_held_queue(dispatch_queue_attr_t kind) {
  dispatch_queue_t queue = dispatch_queue_create("held", kind);
  dispatch_suspend(queue);
  return queue;
}

static void finish(dispatch_queue_t queue) {
  dispatch_resume(queue);
  dispatch_barrier_sync(queue, ^{
                        });
}

@interface Controller : Witness
@end

@implementation Controller
- (void)reportOn:(dispatch_queue_t)queue {
  __weak Controller* weak_self = self;
  dispatch_async(queue, ^{
    Controller* strong_self = weak_self;
    [strong_self note:@"reported"];
  });
}
@end

TEST(no_second_blocks_runtime_is_loaded) {
  CHECK(dlopen("libdispatch.so", RTLD_LAZY | RTLD_NOLOAD));
  CHECK(!dlopen("libBlocksRuntime.so", RTLD_LAZY | RTLD_NOLOAD));
}

TEST(blocks_share_a_variable_that_outlives_its_frame) {
  dispatch_queue_t queue = new_held_queue(DISPATCH_QUEUE_SERIAL);
  in_dead_frame(^{
    __block Witness* witness = [Witness new];
    __block int sum = 0;
    for (int i = 1; i <= 100; i++) {
      dispatch_async(queue, ^{
        sum += i;
      });
    }
    dispatch_async(queue, ^{
      [witness note:@(sum)];
    });
    sum = 10000;
  });
  CHECK(witness_lives());
  finish(queue);
  CHECK_STR(take_notes(), "15050");
  await_witness_death();
}

TEST(weak_self) {
  dispatch_queue_t queue = new_held_queue(DISPATCH_QUEUE_SERIAL);
  __attribute__((objc_precise_lifetime)) Controller* survivor = [Controller new];
  in_dead_frame(^{
    [survivor reportOn:queue];
    [[Controller new] reportOn:queue];
  });
  CHECK(!witness_lives());
  finish(queue);
  CHECK_STR(take_notes(), "reported");
}

TEST(weak_self_races_the_last_release) {
  dispatch_queue_t queue = dispatch_queue_create("racing", DISPATCH_QUEUE_CONCURRENT);
  for (int i = 0; i < 2000; i++) {
    Controller* controller = [Controller new];
    for (int j = 0; j < 4; j++) [controller reportOn:queue];
    controller = nil;
    dispatch_barrier_sync(queue, ^{
                          });
    CHECK(!witness_lives());
  }
  take_notes();
}

TEST(group_notifies_the_main_run_loop) {
  dispatch_queue_t queue = new_held_queue(DISPATCH_QUEUE_CONCURRENT);
  in_dead_frame(^{
    Witness* witness = [Witness new];
    NSMutableArray* results = [NSMutableArray new];
    dispatch_group_t group = dispatch_group_create();
    for (int i = 0; i < 50; i++) {
      dispatch_group_async(group, queue, ^{
        @synchronized(results) {
          [results addObject:@(i)];
        }
      });
    }
    dispatch_group_notify(group, dispatch_get_main_queue(), ^{
      CHECK(NSThread.isMainThread);
      [witness note:@([[results valueForKeyPath:@"@sum.intValue"] intValue])];
    });
  });
  finish(queue);
  run_loop_until(^bool {
    return !witness_lives();
  });
  CHECK_STR(take_notes(), "1225");
}

TEST(delayed_block) {
  dispatch_queue_t queue = new_held_queue(DISPATCH_QUEUE_SERIAL);
  in_dead_frame(^{
    Witness* witness = [Witness new];
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), queue, ^{
      [witness note:@"after"];
    });
  });
  finish(queue);
  await_witness_death();
  CHECK_STR(take_notes(), "after");
}

TEST(source_releases_its_handlers) {
  dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_DATA_ADD, 0, 0, workers());
  in_dead_frame(^{
    Witness* witness = [Witness new];
    dispatch_source_set_event_handler(source, ^{
      [witness note:@(dispatch_source_get_data(source))];
      dispatch_source_cancel(source);
    });
    dispatch_source_set_cancel_handler(source, ^{
      [witness note:@"cancelled"];
    });
  });
  dispatch_source_merge_data(source, 42);
  dispatch_resume(source);
  await_witness_death();
  CHECK_STR(take_notes(), "42 cancelled");
}

TEST(cancelled_block_object) {
  dispatch_queue_t queue = new_held_queue(DISPATCH_QUEUE_SERIAL);
  in_dead_frame(^{
    Witness* witness = [Witness new];
    for (NSString* name in @[ @"kept", @"cancelled" ]) {
      dispatch_block_t block = dispatch_block_create(0, ^{
        [witness note:name];
      });
      dispatch_async(queue, block);
      if ([name isEqual:@"cancelled"]) dispatch_block_cancel(block);
    }
  });
  finish(queue);
  CHECK_STR(take_notes(), "kept");
  await_witness_death();
}

TEST(once_and_apply) {
  static dispatch_once_t once;
  static Witness* shared;
  dispatch_apply(8, workers(), ^(size_t i) {
    dispatch_once(&once, ^{
      shared = [Witness new];
      [shared note:@"made"];
    });
    [shared note:@(i)];
  });
  CHECK_STR(take_sorted_notes(), "0 1 2 3 4 5 6 7 made");
  shared = nil;
  await_witness_death();
}

TEST(concurrent_enumeration_uses_workers) {
  __block int on_workers = 0;
  [@[ @1, @2, @3 ] enumerateObjectsWithOptions:NSEnumerationConcurrent
                                    usingBlock:^(id, NSUInteger, BOOL*) {
                                      SHARED_ADD(on_workers, !NSThread.isMainThread);
                                    }];
  CHECK_EQ(on_workers, 3);
}

static void autorelease_a_witness(void) {
  __autoreleasing Witness* witness = [Witness new];
  [witness note:@"pooled"];
}

// An idle worker exits in the end, which drains its pool too. So this looks for a worker that is
// back for another block with its pool empty. One that found no pause between the two may not be.
TEST(worker_drains_its_pool) {
  static _Thread_local int visits;
  dispatch_group_t group = dispatch_group_create();
  __block bool drained = false;
  for (int tries = 0; tries < 1000 && !drained; tries++) {
    dispatch_group_async(group, workers(), ^{
      drained = visits++ > 0 && objc_arc_autorelease_count_np() == 0;
      autorelease_a_witness();
    });
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    test_sleep_ms(1);
  }
  CHECK(drained);
  await_witness_death();
  take_notes();
}
