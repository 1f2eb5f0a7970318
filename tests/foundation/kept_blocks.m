// Objects that keep a block and run it later. Each gets a literal on the stack, and runs it when
// that frame is dead. Operations and notifications have their own programs.
#include "support/witness.h"

// gnustep-base 1.28 never releases a timer's block, so these do not look for the witness's death.
TEST(timers) {
  __block NSTimer *made, *initialized;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    made = [NSTimer timerWithTimeInterval:1e6
                                  repeats:YES
                                    block:^(NSTimer* timer) {
                                      [witness note:@(timer.timeInterval == 1e6)];
                                    }];
    initialized = [[NSTimer alloc] initWithFireDate:NSDate.distantFuture
                                           interval:1
                                            repeats:NO
                                              block:^(NSTimer*) {
                                                [witness note:@"once"];
                                              }];
  });
  for (int i = 0; i < 2; i++) {
    [made fire];
    [initialized fire];
  }
  CHECK_STR(take_notes(), "1 once 1");
}

TEST(scheduled_timer) {
  in_dead_frame(^{
    Witness* witness = [Witness new];
    __block int ticks = 0;
    [NSTimer scheduledTimerWithTimeInterval:0.001
                                    repeats:YES
                                      block:^(NSTimer* timer) {
                                        [witness note:@(++ticks)];
                                        if (ticks == 3) [timer invalidate];
                                      }];
  });
  run_loop_until(^bool {
    return note_count() == 3;
  });
  CHECK_STR(take_notes(), "1 2 3");
}

// gnustep-base 1.28 forgets the bytes, so this does not look at them.
TEST(data_deallocator) {
  static char bytes[] = "abc";
  __block NSData* data;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    data = [[NSData alloc] initWithBytesNoCopy:bytes
                                        length:3
                                   deallocator:^(void*, NSUInteger) {
                                     [witness note:@"freed"];
                                   }];
  });
  CHECK(witness_lives());
  CHECK_EQ(note_count(), 0);
  data = nil;
  CHECK_STR(take_notes(), "freed");
  CHECK(!witness_lives());
}

// Sorts by length with the descriptor in `holder`, and then drops it.
static void check_descriptor(NSMutableArray* holder) {
  @autoreleasepool {
    CHECK_STR(joined([@[ @"ccc", @"a", @"bb" ] sortedArrayUsingDescriptors:holder]), "a bb ccc");
    CHECK(*take_notes());
    [holder removeAllObjects];
  }
  CHECK(!witness_lives());
}

TEST(sort_descriptors) {
  NSMutableArray* holder = [NSMutableArray new];
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [holder addObject:[NSSortDescriptor sortDescriptorWithKey:@"length"
                                                    ascending:YES
                                                   comparator:^(NSNumber* a, NSNumber* b) {
                                                     [witness note:a];
                                                     return [a compare:b];
                                                   }]];
  });
  check_descriptor(holder);
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [holder addObject:[[NSSortDescriptor alloc] initWithKey:@"length"
                                                  ascending:NO
                                                 comparator:^(NSNumber* a, NSNumber* b) {
                                                   [witness note:b];
                                                   return [b compare:a];
                                                 }]];
  });
  check_descriptor(holder);
}

TEST(predicate_and_its_bound_copy) {
  __block NSPredicate* predicate;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    predicate = [NSPredicate predicateWithBlock:^BOOL(NSNumber* number, NSDictionary* bindings) {
      [witness note:number];
      return number.intValue > [bindings[@"least"] intValue];
    }];
  });
  @autoreleasepool {
    CHECK_STR(joined([@[ @-1, @2 ] filteredArrayUsingPredicate:predicate]), "2");
    predicate = [predicate predicateWithSubstitutionVariables:@{@"least" : @5}];
  }
  @autoreleasepool {
    CHECK_STR(joined([@[ @2, @7 ] filteredArrayUsingPredicate:predicate]), "7");
  }
  CHECK_STR(take_notes(), "-1 2 2 7");
  predicate = nil;
  CHECK(!witness_lives());
}

// ARC retains a parameter, and at -O2 assumes that this gives the same pointer.
__attribute__((noinline)) static NSPredicate* wrap(BOOL (^test)(id, NSDictionary*)) {
  return [NSPredicate predicateWithBlock:test];
}

TEST(block_passed_on_through_a_parameter) {
  __block NSPredicate* predicate;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    predicate = wrap(^BOOL(id object, NSDictionary*) {
      [witness note:object];
      return YES;
    });
  });
  CHECK([predicate evaluateWithObject:@"passed"]);
  CHECK_STR(take_notes(), "passed");
  predicate = nil;
  CHECK(!witness_lives());
}

TEST(blocks_as_elements) {
  NSMutableArray* array = [NSMutableArray new];
  NSMutableDictionary* dictionary = [NSMutableDictionary new];
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [array addObject:^{
      [witness note:@"array"];
    }];
    dictionary[@"key"] = ^{
      [witness note:@"dictionary"];
    };
  });
  @autoreleasepool {
    for (void (^block)(void) in @[ array[0], dictionary[@"key"] ]) block();
    [array removeAllObjects];
    [dictionary removeAllObjects];
  }
  CHECK_STR(take_notes(), "array dictionary");
  CHECK(!witness_lives());
}

// gnustep-base 1.28 stores these handlers without retaining them, so the caller must own a copy.
TEST(progress_handlers) {
  WITH_BLOCK(
      GSProgressPausingHandler,
      ^{
        [witness note:@"told"];
      },
      NSProgress* progress = [NSProgress progressWithTotalUnitCount:2];
      [progress setPausingHandler:block]; [progress setResumingHandler:block];
      [progress setCancellationHandler:block];[progress pause];[progress resume];[progress cancel];
      CHECK_STR(take_notes(), "told told told"); [progress setPausingHandler:nil];
      [progress setResumingHandler:nil]; [progress setCancellationHandler:nil]);
}

// It keeps the block, but has no code that would run it. It must live on, because its -dealloc
// releases what it does not own.
TEST(background_activity) {
  static NSBackgroundActivityScheduler* scheduler;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    scheduler = [[NSBackgroundActivityScheduler alloc] initWithIdentifier:@"tidying"];
    [scheduler scheduleWithBlock:^(NSBackgroundActivityCompletionHandler) {
      [witness note:@"kept"];
    }];
  });
  GSScheduledBlock kept = [scheduler valueForKey:@"block"];
  kept(nil);
  CHECK_STR(take_notes(), "kept");
  [scheduler invalidate];
}
