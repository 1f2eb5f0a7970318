// The command line of a program of tests.
#import <fnmatch.h>
#import <getopt.h>

#import "internal.h"

enum { tests_failed = 1, bad_usage = 2 };

static const char usage[] =
    "Usage: %s [OPTION]... [PATTERN]...\n"
    "Runs the tests that match a pattern, or all. A pattern is Class or Class/testMethod,\n"
    "and may have * and ? in it.\n"
    "\n"
    "  --list          Print the tests' names, and run none\n"
    "  --skip PATTERN  Leave out the tests that match\n"
    "  --junit FILE    Write a report in JUnit's XML\n"
    "  --help          Print this\n";

static bool matches(const char* pattern, XCTestCase* test) {
  return fnmatch(pattern, test.xct_identifier.UTF8String, 0) == 0 ||
         fnmatch(pattern, class_getName(test.class), 0) == 0;
}

static bool any_matches(NSArray<NSValue*>* patterns, XCTestCase* test) {
  for (NSValue* pattern in patterns) {
    if (matches(pattern.pointerValue, test)) return true;
  }
  return false;
}

static NSArray<XCTestCase*>* cases_in(XCTestSuite* suite) {
  NSMutableArray<XCTestCase*>* cases = [NSMutableArray array];
  [suite xct_keepCases:^(XCTestCase* test) {
    [cases addObject:test];
    return YES;
  }];
  return cases;
}

// Gives nil, after saying why, if a pattern is of no use or no test is left.
static XCTestSuite* choose_tests(NSArray<NSValue*>* wanted, NSArray<NSValue*>* skipped) {
  XCTestSuite* suite = XCTestSuite.defaultTestSuite;
  NSArray<XCTestCase*>* cases = cases_in(suite);
  for (NSValue* pattern in wanted) {
    bool is_used = false;
    for (XCTestCase* test in cases) is_used = is_used || matches(pattern.pointerValue, test);
    if (is_used) continue;
    fprintf(stderr, "error: no test matches '%s'\n", (const char*)pattern.pointerValue);
    return nil;
  }
  [suite xct_keepCases:^BOOL(XCTestCase* test) {
    return (wanted.count == 0 || any_matches(wanted, test)) && !any_matches(skipped, test);
  }];
  if (suite.testCaseCount > 0) return suite;
  fputs("error: there are no tests to run\n", stderr);
  return nil;
}

// Not that of a child that a test has forked.
static pid_t testing_process;

// Otherwise exit(0) in a test would look like success.
static void refuse_exit(void) {
  if (getpid() != testing_process) return;
  xct_print(@"<unknown>:0: error: %@ : the program exited before the test had ended",
            xct_current_test().name ?: @"All tests");
  _exit(tests_failed);
}

static void run(XCTestSuite* suite) {
  testing_process = getpid();
  atexit(refuse_exit);
  xct_tell_observers(@selector(testBundleWillStart:), ^(id<XCTestObservation> observer) {
    [observer testBundleWillStart:NSBundle.mainBundle];
  });
  [suite runTest];
  xct_tell_observers(@selector(testBundleDidFinish:), ^(id<XCTestObservation> observer) {
    [observer testBundleDidFinish:NSBundle.mainBundle];
  });
  testing_process = 0;
}

static int cannot_write(const char* path) {
  fprintf(stderr, "error: cannot write '%s': %s\n", path, strerror(errno));
  return bad_usage;
}

static int run_and_report(XCTestSuite* suite, const char* junit_path) {
  // Opened first, so that a crash leaves no older report, and a test may change the directory.
  FILE* junit = junit_path ? fopen(junit_path, "we") : NULL;
  if (junit_path && !junit) return cannot_write(junit_path);
  run(suite);
  if (junit) {
    bool written = fputs(xct_junit_report((XCTestSuiteRun*)suite.testRun).UTF8String, junit) >= 0;
    if (fclose(junit) != 0 || !written) return cannot_write(junit_path);
  }
  return suite.testRun.hasSucceeded ? 0 : tests_failed;
}

int XCTMain(int argc, char* const* argv) {
  static const struct option options[] = {
      {"list", no_argument, NULL, 'l'},
      {"skip", required_argument, NULL, 's'},
      {"junit", required_argument, NULL, 'j'},
      {"help", no_argument, NULL, 'h'},
      {NULL, 0, NULL, 0},
  };
  @autoreleasepool {
    NSMutableArray<NSValue*>* wanted = [NSMutableArray array];
    NSMutableArray<NSValue*>* skipped = [NSMutableArray array];
    const char* junit_path = NULL;
    bool lists = false;
    optind = 0;
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
      switch (option) {
        case 'l':
          lists = true;
          break;
        case 's':
          [skipped addObject:[NSValue valueWithPointer:optarg]];
          break;
        case 'j':
          junit_path = optarg;
          break;
        default:
          fprintf(option == 'h' ? stdout : stderr, usage, argv[0]);
          return option == 'h' ? 0 : bad_usage;
      }
    }
    for (int i = optind; i < argc; i++) [wanted addObject:[NSValue valueWithPointer:argv[i]]];
    // A test may parse options too.
    optind = 0;

    XCTestSuite* suite = choose_tests(wanted, skipped);
    if (!suite) return bad_usage;
    if (!lists) return run_and_report(suite, junit_path);
    for (XCTestCase* test in cases_in(suite)) xct_print(@"%@", test.xct_identifier);
    return 0;
  }
}

int main(int argc, char** argv) { return XCTMain(argc, argv); }
