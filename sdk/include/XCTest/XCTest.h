// Unit tests. Link with -lXCTest, which has a main(). docs/xctest.md is the manual.
#ifndef BATON_XCTEST_XCTEST_H
#define BATON_XCTEST_XCTEST_H
#pragma clang system_header

#import <XCTest/XCTExpectedFailure.h>
#import <XCTest/XCTestAssertions.h>
#import <XCTest/XCTestCase.h>
#import <XCTest/XCTestObservation.h>
#import <XCTest/XCTestRun.h>
#import <XCTest/XCTestSuite.h>

/// What the library's main() does, for a program that has its own. Gives the exit status.
FOUNDATION_EXTERN int XCTMain(int argc, char* const* argv);

#endif
