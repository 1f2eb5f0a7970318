// The report on the standard output. Its lines have the form that editors and Xcode's tools read.
#import "internal.h"

void xct_print(NSString* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NSString* line = [[NSString alloc] initWithFormat:format arguments:arguments];
  va_end(arguments);
  NSData* bytes = [[line stringByAppendingString:@"\n"] dataUsingEncoding:NSUTF8StringEncoding
                                                     allowLossyConversion:YES];
  fwrite(bytes.bytes, 1, bytes.length, stdout);
  fflush(stdout);
}

static NSString* counted(NSUInteger count, const char* noun) {
  return [NSString stringWithFormat:@"%lu %s%s", (unsigned long)count, noun, count == 1 ? "" : "s"];
}

static void print_issue(XCTest* test, XCTIssue* issue) {
  xct_print(@"%@: error: %@ : %@", xct_place(issue.sourceCodeContext.location), test.name,
            issue.compactDescription);
}

@implementation XCTConsoleReporter

- (void)testSuiteWillStart:(XCTestSuite*)suite {
  xct_print(@"Test Suite '%@' started at %@.", suite.name, suite.testRun.startDate);
}

- (void)testSuite:(XCTestSuite*)suite didRecordIssue:(XCTIssue*)issue {
  print_issue(suite, issue);
}

- (void)testSuiteDidFinish:(XCTestSuite*)suite {
  XCTestRun* run = suite.testRun;
  xct_print(@"Test Suite '%@' %s at %@.", suite.name, run.hasSucceeded ? "passed" : "failed",
            run.stopDate);
  NSString* skips = run.skipCount
                        ? [counted(run.skipCount, "test") stringByAppendingString:@" skipped and "]
                        : @"";
  xct_print(@"\t Executed %@, with %@%@ (%lu unexpected) in %.3f (%.3f) seconds",
            counted(run.executionCount, "test"), skips, counted(run.totalFailureCount, "failure"),
            (unsigned long)run.unexpectedExceptionCount, run.testDuration, run.totalDuration);
}

- (void)testCaseWillStart:(XCTestCase*)test {
  xct_print(@"Test Case '%@' started.", test.name);
}

- (void)testCase:(XCTestCase*)test didRecordIssue:(XCTIssue*)issue {
  print_issue(test, issue);
}

- (void)testCaseDidFinish:(XCTestCase*)test {
  XCTestRun* run = test.testRun;
  if (run.hasBeenSkipped) xct_print(@"%@", run.xct_skipReason);
  const char* outcome = !run.hasSucceeded ? "failed" : run.hasBeenSkipped ? "skipped" : "passed";
  xct_print(@"Test Case '%@' %s (%.3f seconds).", test.name, outcome, run.totalDuration);
}

@end
