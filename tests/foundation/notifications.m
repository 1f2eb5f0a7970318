// Notification centres and queues.
#include "support/witness.h"

@interface Listener : Witness
@end

@implementation Listener
- (void)hear:(NSNotification*)notification {
  [self note:notification.userInfo[@"word"]];
}
- (void)dealloc {
  [NSNotificationCenter.defaultCenter removeObserver:self];
}
@end

static void post(NSString* name, NSString* word) {
  @autoreleasepool {
    [NSNotificationCenter.defaultCenter postNotificationName:name
                                                      object:nil
                                                    userInfo:@{@"word" : word}];
  }
}

static id observe_from_dead_frame(NSString* name, NSOperationQueue* queue) {
  NSNotificationCenter* center = NSNotificationCenter.defaultCenter;
  __block id token;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    token = [center addObserverForName:name
                                object:nil
                                 queue:queue
                            usingBlock:^(NSNotification* notification) {
                              [witness note:notification.userInfo[@"word"]];
                              [witness note:@(NSThread.isMainThread)];
                            }];
  });
  return token;
}

// gnustep-base 1.28 never releases a block observer, so these do not look for the witness's death.
TEST(block_observer) {
  id token = observe_from_dead_frame(@"Direct", nil);
  post(@"Direct", @"heard");
  post(@"Other", @"unheard");
  [NSNotificationCenter.defaultCenter removeObserver:token];
  post(@"Direct", @"late");
  CHECK_STR(take_notes(), "heard 1");
}

TEST(block_observer_on_a_queue) {
  NSOperationQueue* queue = [NSOperationQueue new];
  id token = observe_from_dead_frame(@"Queued", queue);
  post(@"Queued", @"heard");
  [queue waitUntilAllOperationsAreFinished];
  [NSNotificationCenter.defaultCenter removeObserver:token];
  CHECK_STR(take_notes(), "heard 0");
}

static Listener* new_listener(NSString* name) {
  Listener* listener = [Listener new];
  [NSNotificationCenter.defaultCenter addObserver:listener
                                         selector:@selector(hear:)
                                             name:name
                                           object:nil];
  return listener;
}

TEST(observer_leaves_in_dealloc) {
  in_dead_frame(^{
    __attribute__((objc_precise_lifetime)) Listener* listener = new_listener(@"Plain");
    post(@"Plain", @"heard");
  });
  CHECK(!witness_lives());
  post(@"Plain", @"late");
  CHECK_STR(take_notes(), "heard");
}

TEST(queue_coalesces) {
  __attribute__((objc_precise_lifetime)) Listener* listener = new_listener(@"Soon");
  in_dead_frame(^{
    for (NSString* word in @[ @"same", @"same" ]) {
      [NSNotificationQueue.defaultQueue
          enqueueNotification:[NSNotification notificationWithName:@"Soon"
                                                            object:nil
                                                          userInfo:@{@"word" : word}]
                 postingStyle:NSPostASAP];
    }
  });
  CHECK_EQ(note_count(), 0);
  run_loop_until(^bool {
    return note_count() > 0;
  });
  CHECK_STR(take_notes(), "same");
}
