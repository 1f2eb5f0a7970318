// The abstract test, and which test is running.
#import <mach/mach_time.h>
#import <os/lock.h>

#import "internal.h"

static os_unfair_lock current_lock = OS_UNFAIR_LOCK_INIT;
static XCTest* current_test;

NSTimeInterval xct_now(void) { return (NSTimeInterval)mach_absolute_time() / NSEC_PER_SEC; }

XCTest* xct_current_test(void) {
  os_unfair_lock_lock(&current_lock);
  XCTest* test = current_test;
  os_unfair_lock_unlock(&current_lock);
  return test;
}

XCTestCase* xct_current_case(void) {
  XCTest* test = xct_current_test();
  return [test isKindOfClass:XCTestCase.class] ? (XCTestCase*)test : nil;
}

static void set_current(XCTest* test) {
  os_unfair_lock_lock(&current_lock);
  current_test = test;
  os_unfair_lock_unlock(&current_lock);
}

void xct_while_current(XCTest* test, void(NS_NOESCAPE ^ body)(void)) {
  XCTest* outer = xct_current_test();
  set_current(test);
  @try {
    body();
  } @finally {
    set_current(outer);
  }
}

void xct_record(XCTIssue* issue) {
  XCTest* test = xct_current_test();
  if ([test isKindOfClass:XCTestCase.class]) {
    [(XCTestCase*)test recordIssue:issue];
  } else if (test) {
    [test.testRun recordIssue:issue];
  } else {
    [NSException raise:NSInternalInconsistencyException format:@"Outside any test: %@", issue];
  }
}

@implementation XCTest

- (NSUInteger)testCaseCount {
  return 0;
}

- (NSString*)name {
  return NSStringFromClass(self.class);
}

- (NSString*)description {
  return self.name;
}

- (Class)testRunClass {
  return XCTestRun.class;
}

- (void)runTest {
  [self performTest:[self.testRunClass testRunWithTest:self]];
}

- (void)performTest:(XCTestRun*)run {
  self.testRun = run;
  [run start];
  [run stop];
}

- (void)setUpWithCompletionHandler:(void (^)(NSError*))completion {
  completion(nil);
}

- (BOOL)setUpWithError:(NSError**)error {
  return YES;
}

- (void)setUp {
}

- (void)tearDown {
}

- (BOOL)tearDownWithError:(NSError**)error {
  return YES;
}

- (void)tearDownWithCompletionHandler:(void (^)(NSError*))completion {
  completion(nil);
}

@end
