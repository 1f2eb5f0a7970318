// Operation queues, threads and delayed messages.
#include "support/witness.h"

static NSOperationQueue* new_suspended_queue(NSInteger width) {
  NSOperationQueue* queue = [NSOperationQueue new];
  queue.maxConcurrentOperationCount = width;
  queue.suspended = YES;
  return queue;
}

static void drain(NSOperationQueue* queue) {
  @autoreleasepool {
    queue.suspended = NO;
    [queue waitUntilAllOperationsAreFinished];
  }
}

TEST(block_operation) {
  __block NSBlockOperation* operation;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    operation = [NSBlockOperation blockOperationWithBlock:^{
      [witness note:@"first"];
    }];
    [operation addExecutionBlock:^{
      [witness note:@"second"];
    }];
    [(NSOperation*)operation setCompletionBlock:^{
      [witness note:@"done"];
    }];
  });
  @autoreleasepool {
    [operation start];
    CHECK(operation.isFinished);
    operation = nil;
  }
  CHECK_STR(take_notes(), "first second done");
  CHECK(!witness_lives());
}

TEST(queue_runs_and_releases_blocks) {
  NSOperationQueue* queue = new_suspended_queue(4);
  static int sum;
  in_dead_frame(^{
    Witness* witness = [Witness new];
    for (int i = 1; i <= 100; i++) {
      [queue addOperationWithBlock:^{
        if (SHARED_ADD(sum, i) == 5050) [witness note:@"all"];
      }];
    }
  });
  CHECK(witness_lives());
  drain(queue);
  CHECK_STR(take_notes(), "all");
  await_witness_death();
}

static NSOperation* noting(Witness* witness, NSString* event) {
  return [NSBlockOperation blockOperationWithBlock:^{
    [witness note:event];
  }];
}

TEST(dependencies_and_cancellation) {
  NSOperationQueue* queue = new_suspended_queue(2);
  in_dead_frame(^{
    Witness* witness = [Witness new];
    NSOperation *early = noting(witness, @"early"), *late = noting(witness, @"late");
    NSOperation* cancelled = noting(witness, @"cancelled");
    [late addDependency:early];
    [queue addOperations:@[ late, cancelled, early ] waitUntilFinished:NO];
    [cancelled cancel];
  });
  drain(queue);
  CHECK_STR(take_notes(), "early late");
  await_witness_death();
}

TEST(invocation_operation_gives_its_result) {
  NSOperationQueue* queue = new_suspended_queue(1);
  __block NSInvocationOperation* operation;
  in_dead_frame(^{
    operation = [[NSInvocationOperation alloc] initWithTarget:@"a result that is "
                                                     selector:@selector(stringByAppendingString:)
                                                       object:@"on the heap"];
    [queue addOperation:operation];
  });
  drain(queue);
  CHECK_STR([operation.result UTF8String], "a result that is on the heap");
}

TEST(worker_reports_to_the_main_thread) {
  NSOperationQueue* queue = new_suspended_queue(1);
  in_dead_frame(^{
    Witness* witness = [Witness new];
    [queue addOperationWithBlock:^{
      [witness note:@(NSThread.isMainThread)];
      [witness performSelectorOnMainThread:@selector(note:) withObject:@"back" waitUntilDone:NO];
    }];
  });
  drain(queue);
  run_loop_until(^bool {
    return !witness_lives();
  });
  CHECK_STR(take_notes(), "0 back");
}

TEST(thread_releases_its_target) {
  in_dead_frame(^{
    [NSThread detachNewThreadSelector:@selector(note:) toTarget:[Witness new] withObject:@"thread"];
  });
  await_witness_death();
  CHECK_STR(take_notes(), "thread");
}

TEST(delayed_message_keeps_its_target) {
  in_dead_frame(^{
    [[Witness new] performSelector:@selector(note:) withObject:@"later" afterDelay:0];
  });
  CHECK(witness_lives());
  run_loop_until(^bool {
    return !witness_lives();
  });
  CHECK_STR(take_notes(), "later");
}
