// Tests that run one after the other.
#ifndef BATON_XCTEST_XCTESTSUITE_H
#define BATON_XCTEST_XCTESTSUITE_H
#pragma clang system_header

#import <XCTest/XCAbstractTest.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestSuite : XCTest

/// The default suite of each subclass of XCTestCase that has tests, in the order of their names.
@property (class, readonly) XCTestSuite* defaultTestSuite;
+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass;
/// The name is "Class" or "Class/testMethod".
+ (instancetype)testSuiteForTestCaseWithName:(NSString*)name;
+ (instancetype)testSuiteWithName:(NSString*)name;
- (instancetype)initWithName:(NSString*)name;

- (void)addTest:(XCTest*)test;
@property (readonly, copy) NSArray<__kindof XCTest*>* tests;

@end

NS_ASSUME_NONNULL_END

#endif
