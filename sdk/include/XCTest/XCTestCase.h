// A test is a method of a subclass whose name starts with "test", and that takes and gives nothing.
#ifndef BATON_XCTEST_XCTESTCASE_H
#define BATON_XCTEST_XCTESTCASE_H
#pragma clang system_header

#import <XCTest/XCAbstractTest.h>
#import <XCTest/XCTIssue.h>
#import <XCTest/XCTWaiter.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTestSuite;

/// Each test has an instance of its own.
@interface XCTestCase : XCTest

+ (instancetype)testCaseWithInvocation:(nullable NSInvocation*)invocation;
- (instancetype)initWithInvocation:(nullable NSInvocation*)invocation;
+ (nullable instancetype)testCaseWithSelector:(SEL)selector;
- (instancetype)initWithSelector:(SEL)selector;
@property (strong, nullable) NSInvocation* invocation;

/// Override one of these to make tests as the program runs.
@property (class, readonly, copy) NSArray<NSInvocation*>* testInvocations;
@property (class, readonly) XCTestSuite* defaultTestSuite;

/// These come before the class's first test, and after its last.
+ (void)setUp;
+ (void)tearDown;

/// Runs the set-up, the test and the tear-down.
- (void)invokeTest;
/// The blocks run before -tearDown, the newest first.
- (void)addTeardownBlock:(void (^)(void))block;

/// YES at first.
@property BOOL continueAfterFailure;

/// Every failure passes through these, so a subclass can override either one.
- (void)recordIssue:(XCTIssue*)issue;
- (void)recordFailureWithDescription:(NSString*)description
                              inFile:(NSString*)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;

@end

FOUNDATION_EXTERN NSErrorDomain const XCTestErrorDomain;
typedef NS_ERROR_ENUM(XCTestErrorDomain, XCTestErrorCode){
    XCTestErrorCodeTimeoutWhileWaiting,
    XCTestErrorCodeFailureWhileWaiting,
};
typedef void (^XCWaitCompletionHandler)(NSError* _Nullable error);

/// The test fails if a wait does, or if it never waits for an expectation that it made with these.
@interface XCTestCase (AsynchronousTesting) <XCTWaiterDelegate>

- (XCTestExpectation*)expectationWithDescription:(NSString*)description;
- (XCTestExpectation*)keyValueObservingExpectationForObject:(id)object
                                                    keyPath:(NSString*)keyPath
                                              expectedValue:(nullable id)expectedValue;
- (XCTestExpectation*)
    keyValueObservingExpectationForObject:(id)object
                                  keyPath:(NSString*)keyPath
                                  handler:(nullable XCKeyValueObservingExpectationHandler)handler;
- (XCTestExpectation*)expectationForNotification:(NSNotificationName)name
                                          object:(nullable id)object
                                         handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation*)expectationForNotification:(NSNotificationName)name
                                          object:(nullable id)object
                              notificationCenter:(NSNotificationCenter*)notificationCenter
                                         handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation*)expectationForPredicate:(NSPredicate*)predicate
                          evaluatedWithObject:(nullable id)object
                                      handler:(nullable XCPredicateExpectationHandler)handler;

/// Waits for all of the above that nothing has waited for yet.
- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds
                               handler:(nullable XCWaitCompletionHandler)handler;
- (void)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations;
- (void)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                    timeout:(NSTimeInterval)seconds;
- (void)waitForExpectations:(NSArray<XCTestExpectation*>*)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder;

@end

typedef NSString* XCTPerformanceMetric;
FOUNDATION_EXTERN XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime;

/// These run a block ten times and print how long it took. No time is a failure.
@interface XCTestCase (Measuring)
@property (class, readonly, copy) NSArray<XCTPerformanceMetric>* defaultPerformanceMetrics;
- (void)measureBlock:(void(NS_NOESCAPE ^)(void))block;
- (void)measureMetrics:(NSArray<XCTPerformanceMetric>*)metrics
    automaticallyStartMeasuring:(BOOL)automaticallyStartMeasuring
                       forBlock:(void(NS_NOESCAPE ^)(void))block;
- (void)startMeasuring;
- (void)stopMeasuring;
@end

NS_ASSUME_NONNULL_END

#endif
