// What the assertions' macros call, and what becomes of exceptions.
#import "internal.h"

@implementation XCTInterruption
@end

static NSString* text_of(const char* source) {
  return @(source) ?: [NSString stringWithCString:source encoding:NSISOLatin1StringEncoding];
}

static NSString* with_detail(NSString* text, NSString* detail) {
  return detail.length > 0 ? [NSString stringWithFormat:@"%@ - %@", text, detail] : text;
}

// A thrown object need not be an NSObject.
static BOOL is_kind(id object, Class kind) {
  for (Class cls = object_getClass(object); cls; cls = class_getSuperclass(cls)) {
    if (cls == kind) return YES;
  }
  return NO;
}

id xct_catch(void(NS_NOESCAPE ^ body)(void)) {
  @try {
    body();
    return nil;
  } @catch (id thrown) {
    return thrown ?: NSNull.null;
  } @catch (...) {
    return NSNull.null;
  }
}

NSString* xct_describe_thrown(id thrown) {
  if (thrown == NSNull.null) return @"an exception that is no Objective-C object";
  if (!is_kind(thrown, NSException.class)) return xct_describe_value(@encode(id), &thrown);
  return [NSString stringWithFormat:@"\"%@\", \"%@\"", [thrown name], [thrown reason]];
}

void xct_record_thrown(id thrown) {
  if (is_kind(thrown, XCTInterruption.class)) {
    if ([thrown skipReason]) xct_current_case().testRun.xct_skipReason = [thrown skipReason];
  } else if (thrown) {
    NSString* description =
        [@"failed: caught " stringByAppendingString:xct_describe_thrown(thrown)];
    xct_record(xct_issue(XCTIssueTypeUncaughtException, description,
                         xct_locate(xct_calls_at_throw(thrown))));
  }
}

NSString* _XCTFormat(NSString* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  NSString* text = [[NSString alloc] initWithFormat:format arguments:arguments];
  va_end(arguments);
  return [text substringFromIndex:1];
}

void _XCTRecordFailure(const char* file, int line, NSString* failure, NSString* message) {
  xct_record(xct_issue(XCTIssueTypeAssertionFailure, with_detail(failure, message),
                       xct_location(file, line)));
}

void _XCTSkip(const char* file, int line, const char* cause, NSString* message) {
  NSString* start =
      [NSString stringWithFormat:@"%@: Test skipped", xct_place(xct_location(file, line))];
  NSString* reason = with_detail(with_detail(start, text_of(cause)), message);
  XCTInterruption* skip = [[XCTInterruption alloc] initWithName:@"XCTSkip"
                                                         reason:reason
                                                       userInfo:nil];
  skip.skipReason = reason;
  // Now, in case the test catches it.
  xct_record_thrown(skip);
  @throw skip;
}

BOOL _XCTEqual(id a, id b) { return a == b || [a isEqual:b]; }

NSString* _XCTFalse(const char* claim) {
  return [NSString stringWithFormat:@"(%@) failed", text_of(claim)];
}

NSString* _XCTNotNil(const char* claim, id object) {
  return object ? [_XCTFalse(claim)
                      stringByAppendingFormat:@": \"%@\"", xct_describe_value(@encode(id), &object)]
                : nil;
}

NSString* _XCTMismatch(const char* claim, const char* a_type, const void* a, const char* relation,
                       const char* b_type, const void* b) {
  return [_XCTFalse(claim) stringByAppendingFormat:@": (\"%@\") %s (\"%@\")",
                                                   xct_describe_value(a_type, a), relation,
                                                   xct_describe_value(b_type, b)];
}

static BOOL matches(id thrown, Class kind, NSString* name) {
  if (!thrown || !kind) return thrown != nil;
  if (thrown == NSNull.null || !is_kind(thrown, kind)) return NO;
  return !name || ([thrown respondsToSelector:@selector(name)] && [name isEqual:[thrown name]]);
}

NSString* _XCTJudgeThrow(const char* claim, id thrown, BOOL wanted, Class kind, NSString* name) {
  if (is_kind(thrown, XCTInterruption.class)) @throw thrown;
  if (matches(thrown, kind, name) == wanted) return nil;
  return [_XCTFalse(claim)
      stringByAppendingFormat:@": throwing %@", thrown ? xct_describe_thrown(thrown) : @"nothing"];
}
