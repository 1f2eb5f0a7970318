// Failures that a test has announced.
#import "internal.h"

@implementation XCTExpectedFailureOptions

- (instancetype)init {
  if ((self = [super init])) {
    _issueMatcher = ^(XCTIssue* issue) {
      return YES;
    };
    _enabled = YES;
    _strict = YES;
  }
  return self;
}

+ (XCTExpectedFailureOptions*)nonStrictOptions {
  XCTExpectedFailureOptions* options = [self new];
  options.strict = NO;
  return options;
}

@end

@interface XCTAnnouncement : NSObject
@property NSString* reason;
@property XCTExpectedFailureOptions* options;
@property NSData* calls;
@property BOOL matched;
@end

@implementation XCTAnnouncement
@end

static NSArray<XCTAnnouncement*>* announcements_of(XCTestCase* test) {
  @synchronized(test.xct_expectedFailures) {
    return [test.xct_expectedFailures copy];
  }
}

static XCTAnnouncement* announce(XCTestCase* test, NSString* reason,
                                 XCTExpectedFailureOptions* options) {
  if (!test)
    [NSException raise:NSInternalInconsistencyException
                format:@"Only a test case can expect a failure"];
  XCTAnnouncement* announcement = [XCTAnnouncement new];
  announcement.reason = reason ?: @"";
  announcement.options = options;
  announcement.calls = xct_calls();
  @synchronized(test.xct_expectedFailures) {
    [test.xct_expectedFailures addObject:announcement];
  }
  return announcement;
}

static void withdraw(XCTestCase* test, XCTAnnouncement* announcement) {
  @synchronized(test.xct_expectedFailures) {
    [test.xct_expectedFailures removeObjectIdenticalTo:announcement];
  }
}

static void require_match(XCTestCase* test, XCTAnnouncement* announcement) {
  XCTExpectedFailureOptions* options = announcement.options;
  if (announcement.matched || !options.enabled || !options.strict || test.testRun.hasBeenSkipped)
    return;
  NSString* description =
      [NSString stringWithFormat:@"Expected failure '%@' but none recorded", announcement.reason];
  [test recordIssue:xct_issue(XCTIssueTypeUnmatchedExpectedFailure, description,
                              xct_locate(announcement.calls))];
}

BOOL xct_is_expected(XCTestCase* test, XCTIssue* issue) {
  if (issue.type == XCTIssueTypeUnmatchedExpectedFailure) return NO;
  for (XCTAnnouncement* announcement in announcements_of(test).reverseObjectEnumerator) {
    if (!announcement.options.enabled || !announcement.options.issueMatcher(issue)) continue;
    announcement.matched = YES;
    xct_print(@"%@: Expected failure in %@: %@ (%@)", xct_place(issue.sourceCodeContext.location),
              test.name, issue.compactDescription, announcement.reason);
    return YES;
  }
  return NO;
}

void xct_end_expected_failures(XCTestCase* test) {
  for (XCTAnnouncement* announcement in announcements_of(test)) {
    withdraw(test, announcement);
    require_match(test, announcement);
  }
}

void XCTExpectFailure(NSString* reason) {
  XCTExpectFailureWithOptions(reason, [XCTExpectedFailureOptions new]);
}

void XCTExpectFailureWithOptions(NSString* reason, XCTExpectedFailureOptions* options) {
  announce(xct_current_case(), reason, options);
}

void XCTExpectFailureInBlock(NSString* reason, void(NS_NOESCAPE ^ block)(void)) {
  XCTExpectFailureWithOptionsInBlock(reason, [XCTExpectedFailureOptions new], block);
}

void XCTExpectFailureWithOptionsInBlock(NSString* reason, XCTExpectedFailureOptions* options,
                                        void(NS_NOESCAPE ^ block)(void)) {
  XCTestCase* test = xct_current_case();
  XCTAnnouncement* announcement = announce(test, reason, options);
  @try {
    block();
  } @finally {
    withdraw(test, announcement);
  }
  require_match(test, announcement);
}
