// A test case's own expectations, and the waits that fail it.
#import "internal.h"

NSErrorDomain const XCTestErrorDomain = @"com.apple.XCTestErrorDomain";

static NSString* listed(NSArray<XCTestExpectation*>* expectations) {
  return [NSString stringWithFormat:@"\"%@\"", [[expectations valueForKey:@"description"]
                                                   componentsJoinedByString:@"\", \""]];
}

@implementation XCTestCase (Expectations)

- (XCTestExpectation*)xct_adopt:(XCTestExpectation*)expectation {
  @synchronized(self.xct_expectations) {
    [self.xct_expectations addObject:expectation];
  }
  return expectation;
}

- (NSArray<XCTestExpectation*>*)xct_takeUnwaitedExpectations {
  NSMutableArray<XCTestExpectation*>* unwaited = [NSMutableArray array];
  @synchronized(self.xct_expectations) {
    for (XCTestExpectation* expectation in self.xct_expectations) {
      if (!expectation.xct_hasBeenWaitedFor) [unwaited addObject:expectation];
    }
    [self.xct_expectations removeAllObjects];
  }
  return unwaited;
}

- (void)xct_endExpectations {
  NSArray<XCTestExpectation*>* unwaited = [self xct_takeUnwaitedExpectations];
  for (XCTestExpectation* expectation in unwaited) [expectation xct_stopObserving];
  // A test that ended early has had no chance to wait.
  if (unwaited.count == 0 || self.testRun.totalFailureCount > 0 || self.testRun.hasBeenSkipped)
    return;
  NSString* description =
      [@"Failed due to unwaited expectations " stringByAppendingString:listed(unwaited)];
  [self recordIssue:xct_issue(XCTIssueTypeAssertionFailure, description, xct_locate(nil))];
}

@end

@implementation XCTestCase (AsynchronousTesting)

- (XCTestExpectation*)expectationWithDescription:(NSString*)description {
  XCTestExpectation* expectation = [[XCTestExpectation alloc] initWithDescription:description];
  expectation.assertForOverFulfill = YES;
  return [self xct_adopt:expectation];
}

- (XCTestExpectation*)keyValueObservingExpectationForObject:(id)object
                                                    keyPath:(NSString*)keyPath
                                              expectedValue:(id)expectedValue {
  return [self xct_adopt:[[XCTKVOExpectation alloc] initWithKeyPath:keyPath
                                                             object:object
                                                      expectedValue:expectedValue]];
}

- (XCTestExpectation*)keyValueObservingExpectationForObject:(id)object
                                                    keyPath:(NSString*)keyPath
                                                    handler:(XCKeyValueObservingExpectationHandler)
                                                                handler {
  XCTKVOExpectation* expectation = [[XCTKVOExpectation alloc] initWithKeyPath:keyPath
                                                                       object:object];
  expectation.handler = handler;
  return [self xct_adopt:expectation];
}

- (XCTestExpectation*)expectationForNotification:(NSNotificationName)name
                                          object:(id)object
                                         handler:(XCNotificationExpectationHandler)handler {
  return [self expectationForNotification:name
                                   object:object
                       notificationCenter:NSNotificationCenter.defaultCenter
                                  handler:handler];
}

- (XCTestExpectation*)expectationForNotification:(NSNotificationName)name
                                          object:(id)object
                              notificationCenter:(NSNotificationCenter*)notificationCenter
                                         handler:(XCNotificationExpectationHandler)handler {
  XCTNSNotificationExpectation* expectation =
      [[XCTNSNotificationExpectation alloc] initWithName:name
                                                  object:object
                                      notificationCenter:notificationCenter];
  expectation.handler = handler;
  return [self xct_adopt:expectation];
}

- (XCTestExpectation*)expectationForPredicate:(NSPredicate*)predicate
                          evaluatedWithObject:(id)object
                                      handler:(XCPredicateExpectationHandler)handler {
  XCTNSPredicateExpectation* expectation =
      [[XCTNSPredicateExpectation alloc] initWithPredicate:predicate object:object];
  expectation.handler = handler;
  return [self xct_adopt:expectation];
}

- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds
                               handler:(XCWaitCompletionHandler)handler {
  NSArray<XCTestExpectation*>* expectations = [self xct_takeUnwaitedExpectations];
  if (expectations.count == 0)
    return [self xct_failAtCaller:@"API violation - there is no expectation to wait for"];
  XCTWaiterResult result =
      [[[XCTWaiter alloc] initWithDelegate:self] waitForExpectations:expectations timeout:seconds];
  if (!handler) return;
  XCTestErrorCode code = result == XCTWaiterResultTimedOut ? XCTestErrorCodeTimeoutWhileWaiting
                                                           : XCTestErrorCodeFailureWhileWaiting;
  handler(result == XCTWaiterResultCompleted ? nil
                                             : [NSError errorWithDomain:XCTestErrorDomain
                                                                   code:code
                                                               userInfo:nil]);
}

- (void)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations {
  [self waitForExpectations:expectations timeout:INFINITY];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                    timeout:(NSTimeInterval)seconds {
  [self waitForExpectations:expectations timeout:seconds enforceOrder:NO];
}

- (void)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder {
  [[[XCTWaiter alloc] initWithDelegate:self] waitForExpectations:expectations
                                                         timeout:seconds
                                                    enforceOrder:enforceOrder];
}

- (void)waiter:(XCTWaiter*)waiter
    didTimeoutWithUnfulfilledExpectations:(NSArray<XCTestExpectation*>*)unfulfilledExpectations {
  [self xct_failAtCaller:[NSString
                             stringWithFormat:@"Asynchronous wait failed: Exceeded timeout of %g "
                                              @"seconds, with unfulfilled expectations: %@.",
                                              waiter.xct_timeout, listed(unfulfilledExpectations)]];
}

- (void)waiter:(XCTWaiter*)waiter
    fulfillmentDidViolateOrderingConstraintsForExpectation:(XCTestExpectation*)expectation
                                       requiredExpectation:(XCTestExpectation*)requiredExpectation {
  [self
      xct_failAtCaller:[NSString stringWithFormat:@"Asynchronous wait failed: \"%@\" was fulfilled "
                                                  @"before \"%@\", which is the wrong order.",
                                                  expectation, requiredExpectation]];
}

- (void)waiter:(XCTWaiter*)waiter didFulfillInvertedExpectation:(XCTestExpectation*)expectation {
  [self xct_failAtCaller:[NSString stringWithFormat:@"Asynchronous wait failed: the inverted "
                                                    @"expectation \"%@\" was fulfilled.",
                                                    expectation]];
}

- (void)nestedWaiter:(XCTWaiter*)waiter wasInterruptedByTimedOutWaiter:(XCTWaiter*)outerWaiter {
  [self xct_failAtCaller:@"Asynchronous wait failed: a wait around it has timed out."];
}

@end
