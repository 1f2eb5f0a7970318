// Following tests as they run.
#ifndef BATON_XCTEST_XCTESTOBSERVATION_H
#define BATON_XCTEST_XCTESTOBSERVATION_H
#pragma clang system_header

#import <XCTest/XCTIssue.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTestCase, XCTestSuite;

@protocol XCTestObservation <NSObject>
@optional
- (void)testBundleWillStart:(NSBundle*)testBundle;
- (void)testBundleDidFinish:(NSBundle*)testBundle;
- (void)testSuiteWillStart:(XCTestSuite*)testSuite;
- (void)testSuite:(XCTestSuite*)testSuite didRecordIssue:(XCTIssue*)issue;
- (void)testSuiteDidFinish:(XCTestSuite*)testSuite;
- (void)testCaseWillStart:(XCTestCase*)testCase;
- (void)testCase:(XCTestCase*)testCase didRecordIssue:(XCTIssue*)issue;
/// Only for an observer that lacks the method above.
- (void)testCase:(XCTestCase*)testCase
    didFailWithDescription:(NSString*)description
                    inFile:(nullable NSString*)filePath
                    atLine:(NSUInteger)lineNumber;
- (void)testCaseDidFinish:(XCTestCase*)testCase;
@end

@interface XCTestObservationCenter : NSObject
@property (class, readonly) XCTestObservationCenter* sharedTestObservationCenter;
/// The centre retains the observer.
- (void)addTestObserver:(id<XCTestObservation>)testObserver;
- (void)removeTestObserver:(id<XCTestObservation>)testObserver;
@end

NS_ASSUME_NONNULL_END

#endif
