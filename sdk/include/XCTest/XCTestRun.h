// The outcome of running a test case or a suite.
#ifndef BATON_XCTEST_XCTESTRUN_H
#define BATON_XCTEST_XCTESTRUN_H
#pragma clang system_header

#import <XCTest/XCAbstractTest.h>
#import <XCTest/XCTIssue.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestRun : NSObject

+ (instancetype)testRunWithTest:(XCTest*)test;
- (instancetype)initWithTest:(XCTest*)test;
@property (readonly, weak) XCTest* test;

- (void)start;
- (void)stop;
@property (readonly, copy, nullable) NSDate* startDate;
@property (readonly, copy, nullable) NSDate* stopDate;
@property (readonly) NSTimeInterval totalDuration;
/// The time in test cases alone.
@property (readonly) NSTimeInterval testDuration;

@property (readonly) NSUInteger testCaseCount;
@property (readonly) NSUInteger executionCount;
@property (readonly) NSUInteger skipCount;
@property (readonly) NSUInteger failureCount;
@property (readonly) NSUInteger unexpectedExceptionCount;
/// The sum of the last two.
@property (readonly) NSUInteger totalFailureCount;
@property (readonly) BOOL hasSucceeded;
@property (readonly) BOOL hasBeenSkipped;

- (void)recordIssue:(XCTIssue*)issue;
- (void)recordFailureWithDescription:(NSString*)description
                              inFile:(nullable NSString*)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected;

@end

@interface XCTestCaseRun : XCTestRun
@end

@interface XCTestSuiteRun : XCTestRun
@property (readonly, copy) NSArray<XCTestRun*>* testRuns;
- (void)addTestRun:(XCTestRun*)testRun;
@end

NS_ASSUME_NONNULL_END

#endif
