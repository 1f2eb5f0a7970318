// The outcomes of cases and suites.
#import "internal.h"

@implementation XCTestRun {
  NSMutableArray<XCTIssue*>* _issues;
  NSTimeInterval _started;
}

+ (instancetype)testRunWithTest:(XCTest*)test {
  return [[self alloc] initWithTest:test];
}

- (instancetype)initWithTest:(XCTest*)test {
  if ((self = [super init])) {
    _test = test;
    _issues = [NSMutableArray new];
  }
  return self;
}

- (void)start {
  _startDate = [NSDate new];
  _started = xct_now();
}

- (void)stop {
  _totalDuration = xct_now() - _started;
  _stopDate = [NSDate new];
}

- (NSTimeInterval)testDuration {
  return self.totalDuration;
}

- (NSUInteger)testCaseCount {
  return self.test.testCaseCount;
}

- (NSUInteger)executionCount {
  return self.stopDate ? self.testCaseCount : 0;
}

- (NSUInteger)skipCount {
  return self.hasBeenSkipped ? 1 : 0;
}

- (BOOL)hasBeenSkipped {
  return self.xct_skipReason != nil;
}

- (NSArray<XCTIssue*>*)xct_issues {
  @synchronized(_issues) {
    return [_issues copy];
  }
}

- (NSUInteger)xct_countIssues:(BOOL)exceptions {
  NSUInteger count = 0;
  for (XCTIssue* issue in self.xct_issues) {
    count += (issue.type == XCTIssueTypeUncaughtException) == exceptions;
  }
  return count;
}

- (NSUInteger)failureCount {
  return [self xct_countIssues:NO];
}

- (NSUInteger)unexpectedExceptionCount {
  return [self xct_countIssues:YES];
}

- (NSUInteger)totalFailureCount {
  return self.failureCount + self.unexpectedExceptionCount;
}

- (BOOL)hasSucceeded {
  return self.stopDate && self.totalFailureCount == 0;
}

- (void)recordIssue:(XCTIssue*)issue {
  @synchronized(_issues) {
    [_issues addObject:[issue copy]];
  }
}

- (void)recordFailureWithDescription:(NSString*)description
                              inFile:(NSString*)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
  [self recordIssue:xct_legacy_issue(description, filePath, lineNumber, expected)];
}

@end

@implementation XCTestCaseRun

- (void)start {
  [super start];
  xct_tell_observers(@selector(testCaseWillStart:), ^(id<XCTestObservation> observer) {
    [observer testCaseWillStart:(XCTestCase*)self.test];
  });
}

- (void)stop {
  [super stop];
  xct_tell_observers(@selector(testCaseDidFinish:), ^(id<XCTestObservation> observer) {
    [observer testCaseDidFinish:(XCTestCase*)self.test];
  });
}

- (void)recordIssue:(XCTIssue*)issue {
  [super recordIssue:issue];
  XCTestCase* test = (XCTestCase*)self.test;
  SEL modern = @selector(testCase:didRecordIssue:);
  xct_tell_observers(modern, ^(id<XCTestObservation> observer) {
    [observer testCase:test didRecordIssue:issue];
  });
  XCTSourceCodeLocation* location = issue.sourceCodeContext.location;
  xct_tell_observers(@selector(testCase:didFailWithDescription:inFile:atLine:),
                     ^(id<XCTestObservation> observer) {
                       if ([observer respondsToSelector:modern]) return;
                       [observer testCase:test
                           didFailWithDescription:issue.compactDescription
                                           inFile:location.xct_path
                                           atLine:(NSUInteger)location.lineNumber];
                     });
}

@end

@implementation XCTestSuiteRun {
  NSMutableArray<XCTestRun*>* _testRuns;
}

- (instancetype)initWithTest:(XCTest*)test {
  if ((self = [super initWithTest:test])) _testRuns = [NSMutableArray new];
  return self;
}

- (NSArray<XCTestRun*>*)testRuns {
  return [_testRuns copy];
}

- (void)addTestRun:(XCTestRun*)testRun {
  [_testRuns addObject:testRun];
}

- (void)start {
  [super start];
  xct_tell_observers(@selector(testSuiteWillStart:), ^(id<XCTestObservation> observer) {
    [observer testSuiteWillStart:(XCTestSuite*)self.test];
  });
}

- (void)stop {
  [super stop];
  xct_tell_observers(@selector(testSuiteDidFinish:), ^(id<XCTestObservation> observer) {
    [observer testSuiteDidFinish:(XCTestSuite*)self.test];
  });
}

- (void)recordIssue:(XCTIssue*)issue {
  [super recordIssue:issue];
  xct_tell_observers(@selector(testSuite:didRecordIssue:), ^(id<XCTestObservation> observer) {
    [observer testSuite:(XCTestSuite*)self.test didRecordIssue:issue];
  });
}

#define SUM_OF_RUNS(property)                               \
  ({                                                        \
    __typeof__(self.property) sum = 0;                      \
    for (XCTestRun * run in _testRuns) sum += run.property; \
    sum;                                                    \
  })

- (NSTimeInterval)testDuration {
  return SUM_OF_RUNS(testDuration);
}

- (NSUInteger)executionCount {
  return SUM_OF_RUNS(executionCount);
}

- (NSUInteger)skipCount {
  return SUM_OF_RUNS(skipCount);
}

- (NSUInteger)failureCount {
  return super.failureCount + SUM_OF_RUNS(failureCount);
}

- (NSUInteger)unexpectedExceptionCount {
  return super.unexpectedExceptionCount + SUM_OF_RUNS(unexpectedExceptionCount);
}

@end
