// The report in JUnit's XML.
#import "internal.h"

static bool is_high_surrogate(unichar unit) { return (unit & 0xFC00) == 0xD800; }
static bool is_low_surrogate(unichar unit) { return (unit & 0xFC00) == 0xDC00; }

// For an attribute or for text. What XML cannot hold at all becomes U+FFFD.
static NSString* escaped(NSString* text) {
  NSMutableString* result = [NSMutableString string];
  for (NSUInteger i = 0; i < text.length; i++) {
    unichar unit = [text characterAtIndex:i];
    if (is_high_surrogate(unit) && i + 1 < text.length &&
        is_low_surrogate([text characterAtIndex:i + 1])) {
      [result appendString:[text substringWithRange:NSMakeRange(i++, 2)]];
    } else if (unit != 0 && unit < 0x80 && strchr("<>&\"\t\n\r", unit)) {
      [result appendFormat:@"&#%d;", unit];
    } else if (unit < ' ' || unit >= 0xFFFE || is_high_surrogate(unit) || is_low_surrogate(unit)) {
      [result appendString:@"\uFFFD"];
    } else {
      [result appendString:[NSString stringWithCharacters:&unit length:1]];
    }
  }
  return result;
}

// JUnit counts tests, where XCTest counts issues.
typedef struct {
  int tests, failures, errors, skipped;
} Counts;

static NSString* attributes(XCTestRun* run, Counts counts) {
  return [NSString
      stringWithFormat:
          @"name=\"%@\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\" time=\"%.3f\"",
          escaped(run.test.name), counts.tests, counts.failures, counts.errors, counts.skipped,
          run.totalDuration];
}

static void add_case(NSMutableString* xml, Counts* counts, NSString* class_name, NSString* name,
                     XCTestRun* run) {
  counts->tests++;
  [xml appendFormat:@"    <testcase classname=\"%@\" name=\"%@\" time=\"%.3f\">\n",
                    escaped(class_name), escaped(name), run.totalDuration];
  NSArray<XCTIssue*>* issues = run.xct_issues;
  if (issues.count > 0) {
    bool is_error = false;
    for (XCTIssue* issue in issues) is_error |= issue.type == XCTIssueTypeUncaughtException;
    ++*(is_error ? &counts->errors : &counts->failures);
    const char* tag = is_error ? "error" : "failure";
    NSArray* lines = [issues valueForKey:@"description"];
    [xml appendFormat:@"      <%s message=\"%@\">%@</%s>\n", tag,
                      escaped(issues[0].compactDescription),
                      escaped([lines componentsJoinedByString:@"\n"]), tag];
  } else if (run.hasBeenSkipped) {
    counts->skipped++;
    [xml appendFormat:@"      <skipped message=\"%@\"/>\n", escaped(run.xct_skipReason)];
  }
  [xml appendString:@"    </testcase>\n"];
}

// Suites do not nest in the report.
static void add_suite(NSMutableString* xml, Counts* total, XCTestSuiteRun* suite) {
  NSMutableString* cases = [NSMutableString string];
  Counts counts = {0};
  for (XCTestRun* run in suite.testRuns) {
    XCTest* test = run.test;
    if ([run isKindOfClass:XCTestSuiteRun.class]) {
      add_suite(xml, total, (XCTestSuiteRun*)run);
    } else {
      NSString* name =
          [test isKindOfClass:XCTestCase.class] ? ((XCTestCase*)test).xct_methodName : test.name;
      add_case(cases, &counts, NSStringFromClass(test.class), name, run);
    }
  }
  if (suite.xct_issues.count > 0)
    add_case(cases, &counts, suite.test.name, @"(outside its tests)", suite);
  if (counts.tests == 0) return;
  [xml appendFormat:@"  <testsuite %@>\n%@  </testsuite>\n", attributes(suite, counts), cases];
  total->tests += counts.tests;
  total->failures += counts.failures;
  total->errors += counts.errors;
  total->skipped += counts.skipped;
}

NSString* xct_junit_report(XCTestSuiteRun* run) {
  NSMutableString* suites = [NSMutableString string];
  Counts total = {0};
  add_suite(suites, &total, run);
  return [NSString
      stringWithFormat:
          @"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %@>\n%@</testsuites>\n",
          attributes(run, total), suites];
}
