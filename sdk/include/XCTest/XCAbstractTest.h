// What a test case and a suite have in common.
#ifndef BATON_XCTEST_XCABSTRACTTEST_H
#define BATON_XCTEST_XCABSTRACTTEST_H
#pragma clang system_header

#import <Foundation/Foundation.h>

NS_ASSUME_NONNULL_BEGIN

@class XCTestRun;

@interface XCTest : NSObject

@property (readonly) NSUInteger testCaseCount;
@property (readonly, copy) NSString* name;
@property (readonly, nullable) Class testRunClass;
/// Nil until the test starts.
@property (readonly, nullable) XCTestRun* testRun;

/// Makes a run, and gives it to -performTest:.
- (void)runTest;
- (void)performTest:(XCTestRun*)run;

/// These come before each test, in this order. An error fails the test, which then does not run.
- (void)setUpWithCompletionHandler:(void (^)(NSError* _Nullable error))completion;
- (BOOL)setUpWithError:(NSError**)error;
- (void)setUp;

/// These come after each test, in this order, whatever has happened.
- (void)tearDown;
- (BOOL)tearDownWithError:(NSError**)error;
- (void)tearDownWithCompletionHandler:(void (^)(NSError* _Nullable error))completion;

@end

NS_ASSUME_NONNULL_END

#endif
