// Waiting for expectations while the run loop runs.
#import "internal.h"

static const NSTimeInterval poll_interval = 0.01;
// How soon a wait notices that another thread has failed a test that must then stop.
static const NSTimeInterval longest_sleep = 0.25;

static _Thread_local __unsafe_unretained XCTWaiter* innermost_waiter;

BOOL xct_is_waiting(void) { return innermost_waiter != nil; }

@implementation XCTWaiter {
  NSArray<XCTestExpectation*>* _expectations;
  BOOL _enforceOrder;
  NSTimeInterval _deadline;
  // The wait in whose run loop this one has started.
  XCTWaiter* _outer;
}

- (instancetype)initWithDelegate:(id<XCTWaiterDelegate>)delegate {
  if ((self = [super init])) _delegate = delegate;
  return self;
}

- (NSArray<XCTestExpectation*>*)fulfilledExpectations {
  NSMutableArray<XCTestExpectation*>* fulfilled = [NSMutableArray array];
  for (XCTestExpectation* expectation in _expectations) {
    if (expectation.xct_rank) [fulfilled addObject:expectation];
  }
  return [fulfilled sortedArrayUsingComparator:^(XCTestExpectation* a, XCTestExpectation* b) {
    return [@(a.xct_rank) compare:@(b.xct_rank)];
  }];
}

- (id<XCTWaiterDelegate>)xct_delegateFor:(SEL)selector {
  id<XCTWaiterDelegate> delegate = self.delegate;
  return [delegate respondsToSelector:selector] ? delegate : nil;
}

// Gives 0 if the wait goes on, and tells the delegate of a failure.
- (XCTWaiterResult)xct_judge {
  BOOL is_late = xct_now() >= _deadline;
  NSArray<XCTestExpectation*>* fulfilled = self.fulfilledExpectations;
  NSMutableArray<XCTestExpectation*>* missing = [NSMutableArray array];
  for (XCTestExpectation* expectation in _expectations) {
    if (!expectation.inverted) [missing addObject:expectation];
  }
  BOOL has_inverted = missing.count < _expectations.count;

  for (XCTestExpectation* expectation in fulfilled) {
    if (expectation.inverted) {
      [[self xct_delegateFor:@selector(waiter:didFulfillInvertedExpectation:)] waiter:self
                                                        didFulfillInvertedExpectation:expectation];
      return XCTWaiterResultInvertedFulfillment;
    }
    if (_enforceOrder && expectation != missing.firstObject) {
      SEL selector = @selector(waiter:
          fulfillmentDidViolateOrderingConstraintsForExpectation:requiredExpectation:);
      [[self xct_delegateFor:selector] waiter:self
          fulfillmentDidViolateOrderingConstraintsForExpectation:expectation
                                             requiredExpectation:missing[0]];
      return XCTWaiterResultIncorrectOrder;
    }
    [missing removeObjectIdenticalTo:expectation];
  }
  if (missing.count == 0 && (is_late || !has_inverted)) return XCTWaiterResultCompleted;
  if (is_late) {
    [[self xct_delegateFor:@selector(waiter:
                               didTimeoutWithUnfulfilledExpectations:)] waiter:self
                                         didTimeoutWithUnfulfilledExpectations:missing];
    return XCTWaiterResultTimedOut;
  }
  for (XCTWaiter* outer = _outer; outer; outer = outer->_outer) {
    if (xct_now() < outer->_deadline ||
        outer.fulfilledExpectations.count == outer->_expectations.count)
      continue;
    [[self xct_delegateFor:@selector(nestedWaiter:
                               wasInterruptedByTimedOutWaiter:)] nestedWaiter:self
                                               wasInterruptedByTimedOutWaiter:outer];
    return XCTWaiterResultInterrupted;
  }
  return xct_current_case().xct_mustStop ? XCTWaiterResultInterrupted : 0;
}

+ (void)xct_tick:(NSTimer*)timer {
}

- (XCTWaiterResult)xct_run {
  // Without a source or a timer, a run loop would not sleep.
  NSTimer* timer = [NSTimer scheduledTimerWithTimeInterval:1e6
                                                    target:XCTWaiter.class
                                                  selector:@selector(xct_tick:)
                                                  userInfo:nil
                                                   repeats:YES];
  @try {
    while (true) {
      @autoreleasepool {
        BOOL polls = NO;
        for (XCTestExpectation* expectation in _expectations) polls |= [expectation xct_poll];
        XCTWaiterResult result = [self xct_judge];
        if (result) return result;
        NSTimeInterval sleep = fmin(_deadline - xct_now(), polls ? poll_interval : longest_sleep);
        [NSRunLoop.currentRunLoop runMode:NSDefaultRunLoopMode
                               beforeDate:[NSDate dateWithTimeIntervalSinceNow:sleep]];
      }
    }
  } @finally {
    [timer invalidate];
  }
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder {
  if ([NSSet setWithArray:expectations].count != expectations.count) {
    [NSException raise:NSInternalInconsistencyException
                format:@"API violation - an expectation is in the list twice: %@", expectations];
  }
  _expectations = [expectations copy];
  _enforceOrder = enforceOrder;
  _xct_timeout = seconds;
  _deadline = xct_now() + fmax(seconds, 0);
  for (XCTestExpectation* expectation in _expectations) {
    expectation.xct_hasBeenWaitedFor = YES;
    expectation.xct_waitingThread = NSThread.currentThread;
  }
  _outer = innermost_waiter;
  innermost_waiter = self;
  XCTWaiterResult result;
  @try {
    result = [self xct_run];
  } @finally {
    innermost_waiter = _outer;
    _outer = nil;
    for (XCTestExpectation* expectation in _expectations) {
      expectation.xct_waitingThread = nil;
      [expectation xct_stopObserving];
    }
  }
  [xct_current_case() xct_stopIfFailed];
  return result;
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds {
  return [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations {
  return [self waitForExpectations:expectations timeout:INFINITY];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder {
  return [[self new] waitForExpectations:expectations timeout:seconds enforceOrder:enforceOrder];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                               timeout:(NSTimeInterval)seconds {
  return [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations {
  return [self waitForExpectations:expectations timeout:INFINITY];
}

@end
