// A test case: its methods, the order of its parts, and its failures.
#import "internal.h"

static NSInvocation* invocation_of(Class cls, SEL selector) {
  NSMethodSignature* signature = [cls instanceMethodSignatureForSelector:selector];
  if (!signature) return nil;
  NSInvocation* invocation = [NSInvocation invocationWithMethodSignature:signature];
  invocation.selector = selector;
  return invocation;
}

static bool is_test(Method method) {
  char result[2];
  method_getReturnType(method, result, sizeof result);
  return strncmp(sel_getName(method_getName(method)), "test", 4) == 0 &&
         method_getNumberOfArguments(method) == 2 && result[0] == _C_VOID;
}

// The issue that this thread is passing from one of the methods that record it to the other.
static _Thread_local __unsafe_unretained XCTIssue* issue_in_transit;

static void in_transit(XCTIssue* issue, void(NS_NOESCAPE ^ pass)(void)) {
  issue_in_transit = issue;
  @try {
    pass();
  } @finally {
    issue_in_transit = nil;
  }
}

@implementation XCTestCase {
  // Guarded by @synchronized of itself.
  NSMutableArray<void (^)(void)>* _teardownBlocks;
  _Atomic bool _mustStop;
  // The thread on which a part of the test is running, or 0.
  _Atomic pthread_t _thread;
}

+ (instancetype)testCaseWithInvocation:(NSInvocation*)invocation {
  return [[self alloc] initWithInvocation:invocation];
}

+ (instancetype)testCaseWithSelector:(SEL)selector {
  return [self instancesRespondToSelector:selector] ? [[self alloc] initWithSelector:selector]
                                                    : nil;
}

- (instancetype)init {
  if ((self = [super init])) {
    _continueAfterFailure = YES;
    _teardownBlocks = [NSMutableArray new];
    _xct_expectations = [NSMutableArray new];
    _xct_expectedFailures = [NSMutableArray new];
  }
  return self;
}

- (instancetype)initWithInvocation:(NSInvocation*)invocation {
  if ((self = [self init])) _invocation = invocation;
  return self;
}

- (instancetype)initWithSelector:(SEL)selector {
  return [self initWithInvocation:invocation_of(self.class, selector)];
}

+ (NSArray<NSInvocation*>*)testInvocations {
  NSMutableSet<NSString*>* names = [NSMutableSet set];
  for (Class cls = self; cls != XCTestCase.class; cls = class_getSuperclass(cls)) {
    unsigned count;
    Method* methods = class_copyMethodList(cls, &count);
    for (unsigned i = 0; i < count; i++) {
      if (is_test(methods[i])) [names addObject:NSStringFromSelector(method_getName(methods[i]))];
    }
    free(methods);
  }
  NSArray* sorted = [names.allObjects sortedArrayUsingComparator:^(NSString* a, NSString* b) {
    return [a caseInsensitiveCompare:b] ?: [a compare:b];
  }];
  NSMutableArray<NSInvocation*>* invocations = [NSMutableArray array];
  for (NSString* name in sorted)
    [invocations addObject:invocation_of(self, NSSelectorFromString(name))];
  return invocations;
}

+ (XCTestSuite*)defaultTestSuite {
  return [XCTestSuite testSuiteForTestCaseClass:self];
}

+ (void)setUp {
}

+ (void)tearDown {
}

- (NSUInteger)testCaseCount {
  return 1;
}

- (Class)testRunClass {
  return XCTestCaseRun.class;
}

- (NSString*)xct_methodName {
  return NSStringFromSelector(self.invocation.selector) ?: @"(no method)";
}

- (NSString*)xct_identifier {
  return [NSString stringWithFormat:@"%@/%@", NSStringFromClass(self.class), self.xct_methodName];
}

- (NSString*)name {
  return
      [NSString stringWithFormat:@"-[%@ %@]", NSStringFromClass(self.class), self.xct_methodName];
}

#pragma mark Running

- (void)performTest:(XCTestRun*)run {
  self.testRun = run;
  [run start];
  xct_while_current(self, ^{
    @autoreleasepool {
      xct_record_thrown(self.xct_classFailure ?: xct_catch(^{
        [self invokeTest];
      }));
    }
    xct_end_expected_failures(self);
  });
  [run stop];
}

// Gives whether the part ran to its end.
- (BOOL)xct_runPart:(void(NS_NOESCAPE ^)(void))part {
  _mustStop = false;
  _thread = pthread_self();
  id thrown = xct_catch(part);
  _thread = 0;
  xct_record_thrown(thrown);
  return !thrown && !_mustStop && !self.testRun.hasBeenSkipped;
}

- (BOOL)xct_runPartNamed:(NSString*)name withError:(BOOL(NS_NOESCAPE ^)(NSError** error))part {
  __block BOOL succeeded = NO;
  return [self xct_runPart:^{
           NSError* error;
           if ((succeeded = part(&error))) return;
           NSString* description =
               [NSString stringWithFormat:@"%@ failed: %@", name, error ?: @"it gave no error"];
           XCTMutableIssue* issue =
               [xct_issue(XCTIssueTypeThrownError, description, xct_locate(nil)) mutableCopy];
           issue.associatedError = error;
           [self recordIssue:issue];
         }] &&
         succeeded;
}

- (BOOL)xct_runPartNamed:(NSString*)name
          withCompletion:(void(NS_NOESCAPE ^)(void (^)(NSError*)))part {
  return [self xct_runPartNamed:name
                      withError:^BOOL(NSError** error) {
                        XCTestExpectation* completed =
                            [[XCTestExpectation alloc] initWithDescription:name];
                        __block NSError* outcome;
                        part(^(NSError* given) {
                          outcome = given;
                          [completed fulfill];
                        });
                        if (!completed.xct_rank) [XCTWaiter waitForExpectations:@[ completed ]];
                        *error = outcome;
                        return !outcome;
                      }];
}

- (BOOL)xct_setUp {
  return [self xct_runPartNamed:@"-setUpWithCompletionHandler:"
                 withCompletion:^(void (^completion)(NSError*)) {
                   [self setUpWithCompletionHandler:completion];
                 }] &&
         [self xct_runPartNamed:@"-setUpWithError:"
                      withError:^(NSError** error) {
                        return [self setUpWithError:error];
                      }] &&
         [self xct_runPart:^{
           [self setUp];
         }];
}

- (void (^)(void))xct_takeTeardownBlock {
  @synchronized(_teardownBlocks) {
    void (^block)(void) = _teardownBlocks.lastObject;
    if (block) [_teardownBlocks removeLastObject];
    return block;
  }
}

- (void)xct_tearDown {
  for (void (^block)(void); (block = [self xct_takeTeardownBlock]);) [self xct_runPart:block];
  [self xct_runPart:^{
    [self tearDown];
  }];
  [self xct_runPartNamed:@"-tearDownWithError:"
               withError:^(NSError** error) {
                 return [self tearDownWithError:error];
               }];
  [self xct_runPartNamed:@"-tearDownWithCompletionHandler:"
          withCompletion:^(void (^completion)(NSError*)) {
            [self tearDownWithCompletionHandler:completion];
          }];
}

- (void)invokeTest {
  if ([self xct_setUp]) {
    // A teardown block may check that the test's objects have died.
    @autoreleasepool {
      [self xct_runPart:^{
        if (!self.invocation) [self xct_failAtCaller:@"The test has no method"];
        [self.invocation invokeWithTarget:self];
      }];
    }
  }
  [self xct_tearDown];
  [self xct_endExpectations];
}

- (void)addTeardownBlock:(void (^)(void))block {
  @synchronized(_teardownBlocks) {
    [_teardownBlocks addObject:[block copy]];
  }
}

#pragma mark Failing

- (BOOL)xct_mustStop {
  return _mustStop;
}

- (BOOL)xct_canInterrupt {
  return pthread_equal(_thread, pthread_self()) && !xct_is_waiting();
}

- (void)xct_stopIfFailed {
  if (!_mustStop || !self.xct_canInterrupt) return;
  @throw [[XCTInterruption alloc] initWithName:@"XCTInterruption"
                                        reason:@"The test has failed"
                                      userInfo:nil];
}

- (void)xct_failAtCaller:(NSString*)description {
  [self recordIssue:xct_issue(XCTIssueTypeAssertionFailure, description, xct_locate(xct_calls()))];
}

- (void)xct_acceptIssue:(XCTIssue*)issue {
  if (!xct_is_expected(self, issue)) {
    XCTestRun* run = self.testRun;
    // A late callback must not go unnoticed, so it fails whatever is running.
    if (!run || run.stopDate) run = xct_current_test().testRun ?: run;
    [run recordIssue:issue];
  }
  if (self.continueAfterFailure) return;
  _mustStop = true;
  [self xct_stopIfFailed];
}

// Each of the next two methods sends the other one, so that an override of either sees every issue.
- (void)recordIssue:(XCTIssue*)issue {
  if (issue_in_transit) return [self xct_acceptIssue:issue];
  XCTSourceCodeLocation* location = issue.sourceCodeContext.location;
  in_transit(issue, ^{
    [self recordFailureWithDescription:issue.compactDescription
                                inFile:location.xct_path ?: @"<unknown>"
                                atLine:(NSUInteger)location.lineNumber
                              expected:issue.type != XCTIssueTypeUncaughtException];
  });
}

- (void)recordFailureWithDescription:(NSString*)description
                              inFile:(NSString*)filePath
                              atLine:(NSUInteger)lineNumber
                            expected:(BOOL)expected {
  XCTIssue* issue = xct_legacy_issue(description, filePath, lineNumber, expected);
  XCTIssue* original = issue_in_transit;
  if (!original)
    return in_transit(issue, ^{
      [self recordIssue:issue];
    });
  // The original says more, so it stands unless an override has changed something.
  [self xct_acceptIssue:[issue.description isEqual:original.description] ? original : issue];
}

@end
