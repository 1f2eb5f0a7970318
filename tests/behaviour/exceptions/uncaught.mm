// What happens when nothing catches an object.
#include <objc/objc-exception.h>
#include <stdio.h>
#include <stdlib.h>

#include "pool_test.h"

@interface Text : BatonObject {
 @public
  const char* characters;
}
@end
@implementation Text
- (const char*)UTF8String {
  return characters;
}
@end

@interface NamedFailure : Failure
@end
@implementation NamedFailure
- (id)name {
  Text* text = [Text new];
  text->characters = "DiskFull";
  return text;
}
- (id)reason {
  @throw self;
}
@end

@interface NumberedFailure : Failure
@end
@implementation NumberedFailure
- (int)name {
  UNREACHED();
  return 0;
}
@end

static void announce(id object) {
  fprintf(stderr, "handler got %s\n", class_getName(object_getClass(object)));
  fflush(stderr);
}

static void announce_and_exit(id object) {
  announce(object);
  _Exit(0);
}

TEST(setting_a_handler_returns_the_previous_one) {
  CHECK(objc_setUncaughtExceptionHandler(announce) == nullptr);
  CHECK(objc_setUncaughtExceptionHandler(nullptr) == announce);
}

FATAL_TEST(uncaught_object, "uncaught exception [0-9a-fA-Fx]+ of class NumberedFailure") {
  throw_object([NumberedFailure new]);
}

FATAL_TEST(uncaught_nil, "uncaught exception: nil was thrown") { throw_object(nil); }

FATAL_TEST(uncaught_with_name, "name: DiskFull.*reason: .asking for it threw") {
  throw_object([NamedFailure new]);
}

FATAL_TEST(handler_that_returns, "handler got Failure.*uncaught exception") {
  objc_setUncaughtExceptionHandler(announce);
  throw_object([Failure new]);
}

FATAL_TEST(handler_that_throws, "uncaught exception [0-9a-fA-Fx]+ of class Unrelated") {
  objc_setUncaughtExceptionHandler([](id) { throw_object([Unrelated new]); });
  throw_object([Failure new]);
}

OUTPUT_TEST(uncaught_after_finally_and_rethrow_on_a_thread, "handler got DiskFailure") {
  objc_setUncaughtExceptionHandler(announce_and_exit);
  test_thread_join(test_thread_start(
      [](void*) {
        static int runs;
        @try {
          call_with_finally([] { call_and_rethrow_anything(throw_disk_failure); }, &runs);
        } @finally {
          runs++;
        }
      },
      nullptr));
}

OUTPUT_TEST(uncaught_after_cxx_rethrow, "handler got DiskFailure") {
  objc_setUncaughtExceptionHandler(announce_and_exit);
  try {
    throw_disk_failure();
  } catch (...) {
    throw;
  }
}

FATAL_TEST(terminate, "about to terminate") {
  fputs("about to terminate\n", stderr);
  fflush(stderr);
  objc_terminate();
}
