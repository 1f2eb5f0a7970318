// Known failures, which do not fail their test. It fails if they do not happen.
#ifndef BATON_XCTEST_XCTEXPECTEDFAILURE_H
#define BATON_XCTEST_XCTEXPECTEDFAILURE_H
#pragma clang system_header

#import <XCTest/XCTIssue.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTExpectedFailureOptions : NSObject
/// Says which failures are the expected ones. At first all are.
@property (copy) BOOL (^issueMatcher)(XCTIssue* issue);
@property (getter=isEnabled) BOOL enabled;
/// Whether there must be a failure. YES at first.
@property (getter=isStrict) BOOL strict;
+ (XCTExpectedFailureOptions*)nonStrictOptions;
@end

/// These hold for the rest of the test.
FOUNDATION_EXTERN void XCTExpectFailure(NSString* _Nullable reason);
FOUNDATION_EXTERN void XCTExpectFailureWithOptions(NSString* _Nullable reason,
                                                   XCTExpectedFailureOptions* options);
/// These hold while the block runs.
FOUNDATION_EXTERN void XCTExpectFailureInBlock(NSString* _Nullable reason,
                                               void(NS_NOESCAPE ^ block)(void));
FOUNDATION_EXTERN void XCTExpectFailureWithOptionsInBlock(NSString* _Nullable reason,
                                                          XCTExpectedFailureOptions* options,
                                                          void(NS_NOESCAPE ^ block)(void));

NS_ASSUME_NONNULL_END

#endif
