// Every test here passes, or is skipped if its name says so.
@import XCTest;

static void later(double seconds, dispatch_queue_t queue, dispatch_block_t block) {
  dispatch_after(dispatch_time(DISPATCH_TIME_NOW, (int64_t)(seconds * NSEC_PER_SEC)), queue, block);
}

static void raise_named(NSString* name) { [NSException raise:name format:@"as asked"]; }

static XCTestExpectation* expectation(BOOL fulfilled) {
  XCTestExpectation* made = [[XCTestExpectation alloc] initWithDescription:@"made"];
  if (fulfilled) [made fulfill];
  return made;
}

// No wait that should end takes this long.
static const NSTimeInterval patience = 120;

@interface Assertions : XCTestCase
@property (weak) id observed;
@end

@implementation Assertions

- (void)testTruthAndObjects {
  XCTAssert(256);
  XCTAssertTrue(self, "a C string");
  XCTAssertFalse(0.0, @"%d", 1);
  XCTAssertNil(self.observed);
  XCTAssertNotNil(^{
  });
  XCTAssertEqualObjects(nil, nil);
  XCTAssertEqualObjects([@"a" mutableCopy], @"a");
  XCTAssertNotEqualObjects(nil, @"a");
  XCTAssertIdentical(self, self);
  XCTAssertNotIdentical([@"a" mutableCopy], @"a");
}

- (void)testScalars {
  struct {
    unsigned bits : 3;
  } packed = {5};
  int array[1];
  XCTAssertEqual(packed.bits, 5);
  XCTAssertEqual(array, &array[0]);
  XCTAssertEqual(@[].count, 0);
  XCTAssertEqual(self.observed, nil);
  XCTAssertEqual(self.class, Assertions.class);
  XCTAssertNotEqual(NAN, NAN);
  XCTAssertGreaterThan(2, 1.5);
  XCTAssertGreaterThanOrEqual(2, 2);
  XCTAssertLessThan(1, 2);
  XCTAssertLessThanOrEqual(2, 2);
  XCTAssertEqualWithAccuracy(1U, 3U, 2);
  XCTAssertEqualWithAccuracy(INFINITY, INFINITY, 0);
  XCTAssertNotEqualWithAccuracy(1.0, 1.2, 0.1);
}

- (void)testExceptions {
  XCTAssertThrows(raise_named(@"Any"));
  XCTAssertThrowsSpecific(({ @throw @"text"; }), NSString);
  XCTAssertThrowsSpecificNamed(raise_named(@"This"), NSException, @"This");
  XCTAssertNoThrow(self.name);
  XCTAssertNoThrowSpecific(raise_named(@"Any"), NSString);
  XCTAssertNoThrowSpecificNamed(raise_named(@"That"), NSException, @"This");
}

- (void)testEachExpressionIsEvaluatedOnce {
  int count = 0;
  XCTAssertEqual(count++, 0, @"%d", count++);
  XCTAssertTrue(count++);
  XCTAssertEqualWithAccuracy(count++, 2.5, count++);
  XCTAssertEqual(count, 4);
}

- (void)testExpectedFailures {
  XCTExpectFailureInBlock(@"in the block", ^{
    XCTFail();
  });
  XCTExpectFailureWithOptions(@"need not come", XCTExpectedFailureOptions.nonStrictOptions);
  XCTExpectFailure(@"for the rest");
  raise_named(@"Known");
}

- (void)testMeasuring {
  __block int runs = 0;
  [self measureBlock:^{
    runs++;
  }];
  [self measureMetrics:Assertions.defaultPerformanceMetrics
      automaticallyStartMeasuring:NO
                         forBlock:^{
                           [self startMeasuring];
                           runs++;
                           [self stopMeasuring];
                         }];
  XCTAssertEqual(runs, 20);
}

- (void)testSkipped {
  XCTSkipIf(NO);
  XCTSkipUnless(YES);
  [self expectationWithDescription:@"never waited for"];
  XCTAssertNoThrow(XCTSkipUnless(1 > 2, @"for <%d> reason", 1));
  XCTFail();
}

- (int)testWithAResultIsNone {
  abort();
}

- (void)testWithAnArgumentIsNone:(id)argument {
  abort();
}

@end

static NSMutableString* trail;

@interface Parts : XCTestCase
@end

@implementation Parts

+ (void)setUp {
  trail = [NSMutableString stringWithString:@"+"];
}

- (void)setUpWithCompletionHandler:(void (^)(NSError*))completion {
  later(0.01, dispatch_get_main_queue(), ^{
    [trail appendString:@"("];
    completion(nil);
  });
}

- (BOOL)setUpWithError:(NSError**)error {
  [trail appendString:@"["];
  return YES;
}

- (void)setUp {
  [trail appendString:@"<"];
}

- (void)testB {
  [trail appendString:@"B"];
}

- (void)testA {
  [trail appendString:@"A"];
  __weak id weak = [NSMutableArray array];
  [self addTeardownBlock:^{
    [trail appendString:weak ? @"alive" : @"1"];
  }];
  [self addTeardownBlock:^{
    [trail appendString:@"2"];
  }];
}

- (void)tearDown {
  [trail appendString:@">"];
}

- (BOOL)tearDownWithError:(NSError**)error {
  [trail appendString:@"]"];
  return YES;
}

- (void)tearDownWithCompletionHandler:(void (^)(NSError*))completion {
  [trail appendString:@")"];
  completion(nil);
}

+ (void)tearDown {
  printf("%s: %s\n", class_getName(self), trail.UTF8String);
}

@end

@interface PartsInherited : Parts
@end

@implementation PartsInherited
@end

@interface SkippedClass : XCTestCase
@end

@implementation SkippedClass
+ (void)setUp {
  XCTSkip();
}
- (void)testSkipped {
  abort();
}
@end

@interface Waiting : XCTestCase
@property (copy) NSString* colour;
@end

@implementation Waiting

- (void)testCountedOnSeveralThreads {
  XCTestExpectation* all = [self expectationWithDescription:@"all"];
  all.expectedFulfillmentCount = 21;
  __block _Atomic int count = 0;
  for (int i = 0; i <= 20; i++) {
    later(0.01, i ? dispatch_get_global_queue(0, 0) : dispatch_get_main_queue(), ^{
      count++;
      [all fulfill];
    });
  }
  [self waitForExpectationsWithTimeout:patience
                               handler:^(NSError* error) {
                                 XCTAssertNil(error);
                                 count++;
                               }];
  XCTAssertEqual(+count, 22);
  XCTAssertThrows([all fulfill]);
}

- (void)testOnAnotherThread {
  XCTestExpectation* inner = expectation(NO);
  XCTestExpectation* outer = [self expectationWithDescription:@"outer"];
  [NSThread detachNewThreadWithBlock:^{
    XCTAssertEqual([XCTWaiter waitForExpectations:@[ inner ] timeout:patience],
                   XCTWaiterResultCompleted);
    [outer fulfill];
  }];
  [inner performSelector:@selector(fulfill) withObject:nil afterDelay:0.02];
  [self waitForExpectations:@[ outer ] timeout:patience];
}

- (void)testResults {
  XCTestExpectation *first = expectation(YES), *second = expectation(YES), *never = expectation(NO);
  XCTWaiter* waiter = [XCTWaiter new];
  XCTAssertEqual(([waiter waitForExpectations:@[ second, never, first ] timeout:0.01]),
                 XCTWaiterResultTimedOut);
  XCTAssertEqualObjects(waiter.fulfilledExpectations, (@[ first, second ]));
  XCTAssertEqual(([XCTWaiter waitForExpectations:@[ first, second ] timeout:0 enforceOrder:YES]),
                 XCTWaiterResultCompleted);
  XCTAssertEqual(([XCTWaiter waitForExpectations:@[ second, first ] timeout:0 enforceOrder:YES]),
                 XCTWaiterResultIncorrectOrder);
  never.inverted = first.inverted = YES;
  XCTAssertEqual(([XCTWaiter waitForExpectations:@[ never, second ] timeout:0.01 enforceOrder:YES]),
                 XCTWaiterResultCompleted);
  XCTAssertEqual([XCTWaiter waitForExpectations:@[ first ]], XCTWaiterResultInvertedFulfillment);
  XCTAssertThrows(([XCTWaiter waitForExpectations:@[ second, second ]]));
}

- (void)testNestedWaitIsInterrupted {
  __block XCTWaiterResult inner = 0;
  dispatch_async(dispatch_get_main_queue(), ^{
    inner = [XCTWaiter waitForExpectations:@[ expectation(NO) ] timeout:patience];
  });
  while (!inner) [XCTWaiter waitForExpectations:@[ expectation(NO) ] timeout:0.02];
  XCTAssertEqual(inner, XCTWaiterResultInterrupted);
}

- (void)testKeyValues {
  self.colour = @"red";
  [self keyValueObservingExpectationForObject:self keyPath:@"colour" expectedValue:@"red"];
  [self waitForExpectationsWithTimeout:0 handler:nil];

  [self keyValueObservingExpectationForObject:self keyPath:@"colour" expectedValue:@"blue"];
  [self keyValueObservingExpectationForObject:self
                                      keyPath:@"colour"
                                      handler:^(id object, NSDictionary* change) {
                                        return [change[NSKeyValueChangeOldKey] isEqual:@"green"];
                                      }];
  self.colour = @"green";
  later(0.01, dispatch_get_main_queue(), ^{
    self.colour = @"blue";
  });
  [self waitForExpectationsWithTimeout:patience handler:nil];
  XCTAssertEqualObjects(self.colour, @"blue");
  XCTAssertEqual(self.observationInfo, NULL);
}

- (void)testNotifications {
  NSNotificationCenter* center = NSNotificationCenter.defaultCenter;
  __block int heard = 0;
  [self expectationForNotification:@"Ring"
                            object:self
                           handler:^BOOL(NSNotification* note) {
                             return ++heard == 2;
                           }];
  [self expectationForNotification:@"Knock" object:nil handler:nil].inverted = YES;
  [center postNotificationName:@"Ring" object:nil];
  for (int i = 0; i < 3; i++) [center postNotificationName:@"Ring" object:self];
  [self waitForExpectationsWithTimeout:0.01 handler:nil];
  XCTAssertEqual(heard, 2);
}

- (void)testPredicates {
  [self expectationForPredicate:[NSPredicate predicateWithFormat:@"colour == 'pink'"]
            evaluatedWithObject:self
                        handler:nil];
  later(0.03, dispatch_get_global_queue(0, 0), ^{
    self.colour = @"pink";
  });
  [self waitForExpectationsWithTimeout:patience handler:nil];
  XCTAssertEqualObjects(self.colour, @"pink");
}

@end

// Frameworks of matchers and mocks record failures by either method, and override either.
@interface Overriding : XCTestCase
@property NSString* swallowed;
@end

@implementation Overriding
- (void)recordFailureWithDescription:(NSString*)description
                              inFile:(NSString*)file
                              atLine:(NSUInteger)line
                            expected:(BOOL)expected {
  if (self.swallowed)
    [super recordFailureWithDescription:description inFile:file atLine:line expected:expected];
  self.swallowed = description;
}
- (void)testOlderMethodSeesAssertions {
  XCTFail(@"seen");
  XCTAssertEqualObjects(self.swallowed, @"failed - seen");
}
@end

@interface Observing : XCTestCase <XCTestObservation>
@property NSMutableArray* heard;
@end

@implementation Observing
- (void)testCaseDidFinish:(XCTestCase*)test {
  [self.heard addObject:test.name];
}
- (void)testRunningAnotherSuite {
  self.heard = [NSMutableArray array];
  XCTestSuite* suite = [XCTestSuite testSuiteForTestCaseWithName:@"Assertions/testScalars"];
  [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:self];
  [suite runTest];
  [XCTestObservationCenter.sharedTestObservationCenter removeTestObserver:self];
  XCTAssertEqualObjects(self.heard, @[ @"-[Assertions testScalars]" ]);
  XCTAssertTrue(suite.testRun.hasSucceeded && suite.testRun.executionCount == 1);
}
@end
