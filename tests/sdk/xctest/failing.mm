// Every test here fails. A comment "fails:" has part of what is reported for the next line of code.
// Nothing else may be reported.
#import <XCTest/XCTest.h>

static void raise_named(NSString* name) { [NSException raise:name format:@"as asked"]; }
static int throw_number() { throw 7; }

@interface Assertions : XCTestCase
@end

@implementation Assertions

- (void)testTruthAndObjects {
  // fails: ((1 % 1) is true) failed - 100% of 2
  XCTAssertTrue(1 % 1, @"100%% of %d", 2);
  // fails: ((YES) is false) failed
  XCTAssertFalse(YES);
  // fails: == nil) failed: "a"
  XCTAssertNil(@"a");
  // fails: ((nil) != nil) failed
  XCTAssertNotNil(nil);
  // fails: ("a") is not equal to ("(null)")
  XCTAssertEqualObjects(@"a", nil);
  // fails: ("1") is equal to ("1")
  XCTAssertNotEqualObjects(@1, @1.0);
  // fails: is not identical to
  XCTAssertIdentical([@"a" mutableCopy], @"a");
  // fails: is identical to
  XCTAssertNotIdentical(self, self);
}

- (void)testScalars {
  // fails: ("0.30000000000000004") is not equal to ("0.3")
  XCTAssertEqual(0.1 + 0.2, 0.3);
  // fails: ("18446744073709551615") is equal to
  XCTAssertNotEqual(UINT64_MAX, UINT64_MAX);
  // fails: ("nan") is not greater than ("0.1")
  XCTAssertGreaterThan(NAN, 0.1F);
  // fails: ("-1") is less than ("0")
  XCTAssertGreaterThanOrEqual(-1, 0);
  // fails: is not less than
  XCTAssertLessThan(1, 1);
  // fails: is greater than
  XCTAssertLessThanOrEqual(2, 1);
  // fails: +/- (1)) failed
  XCTAssertEqualWithAccuracy(NAN, 0, 1);
  // fails: is close to
  XCTAssertNotEqualWithAccuracy(1, 2, 1);
}

- (void)testExceptions {
  // fails: throwing nothing
  XCTAssertThrows(0);
  // fails: throwing "A", "as asked"
  XCTAssertThrowsSpecific(raise_named(@"A"), NSString);
  // fails: throwing "A"
  XCTAssertThrowsSpecificNamed(raise_named(@"A"), NSException, @"B");
  // fails: does not throw) failed
  XCTAssertNoThrow(throw_number());
  // fails: throwing "A"
  XCTAssertNoThrowSpecific(raise_named(@"A"), NSException);
  // fails: throwing "A"
  XCTAssertNoThrowSpecificNamed(raise_named(@"A"), NSException, @"A");
  // fails: equal to (7)) failed: throwing
  XCTAssertEqual(throw_number(), 7);
}

- (void)testUncaught {
  // fails: caught "NSRangeException"
  [@[] objectAtIndex:0];
  XCTFail(@"not reached");
}

// fails: failed: caught
- (void)testUncaughtFromCxx {
  throw_number();
}

- (void)testStopping {
  self.continueAfterFailure = NO;
  [self addTeardownBlock:^{
    // fails: the tear-down still runs
    XCTFail(@"the tear-down still runs");
  }];
  // fails: first
  XCTAssertNoThrow(XCTFail(@"first"));
  XCTFail(@"not reached");
}

- (void)testStoppingFromACallback {
  self.continueAfterFailure = NO;
  dispatch_async(dispatch_get_main_queue(), ^{
    // fails: in the main queue
    XCTFail(@"in the main queue");
  });
  [self waitForExpectations:@[ [XCTestExpectation new] ]];
  XCTFail(@"not reached");
}

- (void)testStoppingFromAnotherThread {
  self.continueAfterFailure = NO;
  dispatch_async(dispatch_get_global_queue(0, 0), ^{
    // fails: on a worker
    XCTFail(@"on a worker");
  });
  [self waitForExpectations:@[ [XCTestExpectation new] ]];
  XCTFail(@"not reached");
}

- (void)testExpectedFailureThatDoesNotCome {
  // fails: Expected failure 'mended' but none recorded
  XCTExpectFailure(@"mended");
}

- (void)testTextThatIsMarkup {
  // fails: <a b="c">&amp;]]> 😀
  XCTFail(@"<a b=\"c\">&amp;]]> 😀 %C\x1b", (unichar)1);
}

- (void)testMeasuringNothing {
  NSArray* time = Assertions.defaultPerformanceMetrics;
  void (^idle)(void) = ^{
  };
  // fails: did not send -startMeasuring
  [self measureMetrics:time automaticallyStartMeasuring:NO forBlock:idle];
}

@end

@interface Waiting : XCTestCase
@end

@implementation Waiting

- (void)testTimeout {
  [self expectationWithDescription:@"late"];
  XCWaitCompletionHandler handler = ^(NSError* error) {
    // fails: code 0
    XCTFail(@"code %ld", error ? error.code : -1);
  };
  // fails: Exceeded timeout of 0.01 seconds, with unfulfilled expectations: "late".
  [self waitForExpectationsWithTimeout:0.01 handler:handler];
}

- (void)testOrderAndInversion {
  XCTestExpectation* a = [self expectationWithDescription:@"a"];
  XCTestExpectation* b = [self expectationWithDescription:@"b"];
  [b fulfill];
  // fails: "b" was fulfilled before "a"
  [self waitForExpectations:@[ a, b ] timeout:100 enforceOrder:YES];
  b.inverted = YES;
  // fails: the inverted expectation "b" was fulfilled
  [self waitForExpectations:@[ b ] timeout:100];
}

- (void)testTooOftenInACallback {
  XCTestExpectation* once = [self expectationWithDescription:@"once"];
  dispatch_async(dispatch_get_main_queue(), ^{
    [once fulfill];
    // fails: "once" was fulfilled too often
    [once fulfill];
  });
  [self waitForExpectationsWithTimeout:100 handler:nil];
}

- (void)testNothingToWaitFor {
  // fails: no expectation to wait for
  [self waitForExpectationsWithTimeout:1 handler:nil];
}

// fails: unwaited expectations "forgotten"
- (void)testNoWait {
  [self expectationWithDescription:@"forgotten"];
}

@end

@interface BadSetUp : XCTestCase
@end

@implementation BadSetUp
- (BOOL)setUpWithError:(NSError**)error {
  *error = [NSError errorWithDomain:@"d" code:1 userInfo:@{NSLocalizedDescriptionKey : @"no oven"}];
  return NO;
}
// fails: no oven
// fails: -tearDownWithError: failed
- (void)testNotRun {
  XCTFail(@"not reached");
}
- (BOOL)tearDownWithError:(NSError**)error {
  return NO;
}
@end

@interface BadClass : XCTestCase
@end

@implementation BadClass
+ (void)setUp {
  // fails: -[BadClass testNotRun] : failed: caught "Broken"
  [NSException raise:@"Broken" format:@"class"];
}
- (void)testNotRun {
  XCTFail(@"not reached");
}
+ (void)tearDown {
  // fails: BadClass : failed - after the tests
  XCTFail(@"after the tests");
}
@end

// Only run by name.
@interface Exiting : XCTestCase
@end

@implementation Exiting
- (void)testExit {
  exit(0);
}
@end
