// Counting an expectation's fulfilments.
#import "internal.h"

@implementation XCTestExpectation {
  _Atomic NSUInteger _fulfillments;
  _Atomic uint64_t _rank;
}

- (instancetype)init {
  return [self initWithDescription:@"no description"];
}

- (instancetype)initWithDescription:(NSString*)expectationDescription {
  if ((self = [super init])) {
    _expectationDescription = [expectationDescription copy];
    _expectedFulfillmentCount = 1;
  }
  return self;
}

- (NSString*)description {
  return self.expectationDescription;
}

- (void)setExpectedFulfillmentCount:(NSUInteger)count {
  if (count == 0) {
    [NSException raise:NSInternalInconsistencyException
                format:@"The expectation \"%@\" needs a count greater than 0", self];
  }
  _expectedFulfillmentCount = count;
}

// Ranks are given out and stored in one step, so that a waiter never sees a later one alone.
- (void)xct_takeRank {
  static uint64_t last;
  @synchronized(XCTestExpectation.class) {
    _rank = ++last;
  }
}

- (uint64_t)xct_rank {
  return _rank;
}

+ (void)xct_wake {
}

- (void)xct_reportExcess {
  NSString* description = [NSString
      stringWithFormat:@"API violation - the expectation \"%@\" was fulfilled too often", self];
  // Anywhere else an exception would end the program.
  if (xct_current_case().xct_canInterrupt)
    [NSException raise:NSInternalInconsistencyException format:@"%@", description];
  xct_record(xct_issue(XCTIssueTypeAssertionFailure, description, xct_locate(xct_calls())));
}

- (void)fulfill {
  NSUInteger count = ++_fulfillments;
  if (count > self.expectedFulfillmentCount && self.assertForOverFulfill) [self xct_reportExcess];
  if (count != self.expectedFulfillmentCount) return;
  [self xct_takeRank];
  // A waiter that is not known yet will see the rank before it sleeps.
  NSThread* thread = self.xct_waitingThread;
  if (!thread) return;
  @autoreleasepool {
    // This raises if the waiter has seen the rank already, and its thread has ended.
    xct_catch(^{
      [XCTestExpectation performSelector:@selector(xct_wake)
                                onThread:thread
                              withObject:nil
                           waitUntilDone:NO];
    });
  }
}

- (BOOL)xct_poll {
  return NO;
}

- (void)xct_stopObserving {
}

@end
