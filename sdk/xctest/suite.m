// Suites, and finding the classes that have tests.
#import "internal.h"

// A message would initialize the class, and not every class can take one.
static bool is_test_case_class(Class cls) {
  while ((cls = class_getSuperclass(cls))) {
    if (cls == XCTestCase.class) return true;
  }
  return false;
}

static NSArray<NSString*>* test_case_class_names(void) {
  NSMutableArray<NSString*>* names = [NSMutableArray array];
  unsigned count;
  Class* classes = objc_copyClassList(&count);
  for (unsigned i = 0; i < count; i++) {
    if (is_test_case_class(classes[i])) [names addObject:@(class_getName(classes[i]))];
  }
  free(classes);
  return [names sortedArrayUsingSelector:@selector(compare:)];
}

@implementation XCTestSuite {
  NSString* _name;
  NSMutableArray<XCTest*>* _tests;
  // The class whose +setUp and +tearDown surround the tests, or Nil.
  Class _caseClass;
}

+ (XCTestSuite*)defaultTestSuite {
  XCTestSuite* all = [XCTestSuite testSuiteWithName:@"All tests"];
  for (NSString* name in test_case_class_names()) {
    XCTestSuite* suite = [NSClassFromString(name) defaultTestSuite];
    if (suite.testCaseCount > 0) [all addTest:suite];
  }
  return all;
}

+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass {
  XCTestSuite* suite = [self testSuiteWithName:NSStringFromClass(testCaseClass)];
  suite->_caseClass = testCaseClass;
  for (NSInvocation* invocation in [testCaseClass testInvocations]) {
    [suite addTest:[testCaseClass testCaseWithInvocation:invocation]];
  }
  return suite;
}

+ (instancetype)testSuiteForTestCaseWithName:(NSString*)name {
  NSArray<NSString*>* parts = [name componentsSeparatedByString:@"/"];
  Class cls = NSClassFromString(parts[0]);
  if (!is_test_case_class(cls)) return [self testSuiteWithName:name];
  XCTestSuite* suite = [self testSuiteForTestCaseClass:cls];
  [suite xct_keepCases:^BOOL(XCTestCase* test) {
    return parts.count == 1 || [test.xct_identifier isEqualToString:name];
  }];
  return suite;
}

+ (instancetype)testSuiteWithName:(NSString*)name {
  return [[self alloc] initWithName:name];
}

- (instancetype)init {
  return [self initWithName:@""];
}

- (instancetype)initWithName:(NSString*)name {
  if ((self = [super init])) {
    _name = [name copy];
    _tests = [NSMutableArray new];
  }
  return self;
}

- (NSString*)name {
  return _name;
}

- (NSArray<XCTest*>*)tests {
  return [_tests copy];
}

- (void)addTest:(XCTest*)test {
  [_tests addObject:test];
}

- (void)xct_keepCases:(BOOL(NS_NOESCAPE ^)(XCTestCase*))wanted {
  NSMutableArray<XCTest*>* kept = [NSMutableArray array];
  for (id test in _tests) {
    if ([test isKindOfClass:XCTestSuite.class]) [test xct_keepCases:wanted];
    if ([test isKindOfClass:XCTestCase.class] ? wanted(test) : [test testCaseCount] > 0)
      [kept addObject:test];
  }
  _tests = kept;
}

- (NSUInteger)testCaseCount {
  NSUInteger count = 0;
  for (XCTest* test in _tests) count += test.testCaseCount;
  return count;
}

- (Class)testRunClass {
  return XCTestSuiteRun.class;
}

- (void)setUp {
  [_caseClass setUp];
}

- (void)tearDown {
  [_caseClass tearDown];
}

- (void)xct_runTestsAfterSetUpThrew:(id)thrown {
  for (XCTest* test in self.tests) {
    @autoreleasepool {
      if ([test isKindOfClass:XCTestCase.class]) ((XCTestCase*)test).xct_classFailure = thrown;
      XCTestRun* run = [test.testRunClass testRunWithTest:test];
      [(XCTestSuiteRun*)self.testRun addTestRun:run];
      [test performTest:run];
    }
  }
}

- (void)performTest:(XCTestRun*)run {
  self.testRun = run;
  [run start];
  xct_while_current(self, ^{
    @autoreleasepool {
      [self xct_runTestsAfterSetUpThrew:xct_catch(^{
              [self setUp];
            })];
      xct_record_thrown(xct_catch(^{
        [self tearDown];
      }));
    }
  });
  [run stop];
}

@end
