// What XCTest's sources share. The names of methods have a prefix, since users subclass these
// classes.
#pragma once

#import <XCTest/XCTest.h>

#pragma GCC visibility push(hidden)

// Seconds, on a clock that nobody can set or mock.
NSTimeInterval xct_now(void);
// Writes a line to the standard output at once, so that a crash does not lose it.
void xct_print(NSString* format, ...) NS_FORMAT_FUNCTION(1, 2);

// The innermost test that is running, on any thread.
XCTest* xct_current_test(void);
XCTestCase* xct_current_case(void);
void xct_while_current(XCTest* test, void(NS_NOESCAPE ^ body)(void));
// Fails the current test.
void xct_record(XCTIssue* issue);

XCTIssue* xct_issue(XCTIssueType type, NSString* description, XCTSourceCodeLocation* location);
XCTIssue* xct_legacy_issue(NSString* description, NSString* file, NSUInteger line, BOOL expected);
XCTSourceCodeLocation* xct_location(const char* file, int line);
// "file:line"
NSString* xct_place(XCTSourceCodeLocation* location);
// The return addresses of this thread's calls, now or when it first threw the object.
NSData* xct_calls(void);
NSData* xct_calls_at_throw(id thrown);
// The innermost of the calls that the current test's own image made, or else the start of the
// test. Nil without debugging information.
XCTSourceCodeLocation* xct_locate(NSData* calls);

// Runs `body`, and gives what it throws: NSNull for a foreign exception, and nil for none.
id xct_catch(void(NS_NOESCAPE ^ body)(void));
NSString* xct_describe_thrown(id thrown);
// Records what a part of the current test has thrown, unless that is just an interruption.
void xct_record_thrown(id thrown);

NSString* xct_describe_value(const char* type, const void* value);

// Whether this thread is in a wait, where an exception would pass through the run loop and GCD.
BOOL xct_is_waiting(void);

// Gives YES if the test expects the issue.
BOOL xct_is_expected(XCTestCase* test, XCTIssue* issue);
void xct_end_expected_failures(XCTestCase* test);

// Tells each observer that has `selector`.
void xct_tell_observers(SEL selector, void(NS_NOESCAPE ^ tell)(id<XCTestObservation> observer));

#pragma GCC visibility pop

// Ends a test early: after a failure, or if it has a reason, as a skip.
@interface XCTInterruption : NSException
@property (nonatomic, copy) NSString* skipReason;
@end

@interface XCTSourceCodeLocation ()
// As the compiler had it, which may be relative.
@property (readonly) NSString* xct_path;
@end

@interface XCTest ()
@property (readwrite) XCTestRun* testRun;
@end

@interface XCTestRun ()
@property (readonly) NSArray<XCTIssue*>* xct_issues;
// Where and why it was skipped, or nil.
@property (copy) NSString* xct_skipReason;
@end

@interface XCTestSuite ()
// Drops the cases that fail the test, and the suites that are then empty.
- (void)xct_keepCases:(BOOL(NS_NOESCAPE ^)(XCTestCase* test))wanted;
@end

@interface XCTestCase ()
// "Class/testMethod"
@property (readonly) NSString* xct_identifier;
@property (readonly) NSString* xct_methodName;
// What its class's +setUp threw. The test then has that for its outcome, and does not run.
@property id xct_classFailure;
// Guarded by @synchronized of themselves.
@property (readonly) NSMutableArray<XCTestExpectation*>* xct_expectations;
@property (readonly) NSMutableArray* xct_expectedFailures;
// Whether a failure has asked that the current part of the test end.
@property (readonly) BOOL xct_mustStop;
// Whether the caller can end the test by throwing.
@property (readonly) BOOL xct_canInterrupt;
- (void)xct_stopIfFailed;
- (void)xct_failAtCaller:(NSString*)description;
@end

@interface XCTestCase (Expectations)
- (void)xct_endExpectations;
@end

@interface XCTestExpectation ()
// 0 until it is fulfilled, and then greater than that of all which were fulfilled before.
@property (readonly) uint64_t xct_rank;
@property BOOL xct_hasBeenWaitedFor;
// Its run loop is woken by the fulfilment.
@property NSThread* xct_waitingThread;
// A waiter calls this again and again, if the first call gives YES.
- (BOOL)xct_poll;
- (void)xct_stopObserving;
@end

@interface XCTWaiter ()
@property (readonly) NSTimeInterval xct_timeout;
@end

// Prints the progress of the tests.
@interface XCTConsoleReporter : NSObject <XCTestObservation>
@end

__attribute__((visibility("hidden"))) NSString* xct_junit_report(XCTestSuiteRun* run);
