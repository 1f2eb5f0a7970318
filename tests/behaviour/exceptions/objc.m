// Exceptions in plain Objective-C.
#include <objc/objc-exception.h>

#include "catching.h"

@interface LocalFailure : DiskFailure
@end
@implementation LocalFailure
@end

static void throw_local_failure(void) { @throw [[LocalFailure new] autorelease]; }

POOL_TEST(library_catches_a_subclass_that_it_never_saw) {
  CHECK(call_and_catch_failure(throw_local_failure) == [LocalFailure class]);
}

POOL_TEST(class_made_at_run_time_is_caught_by_its_superclass) {
  Class parents[] = {[DiskFailure class], [Unrelated class]};
  for (int i = 0; i < 2; i++) {
    Class made = objc_allocateClassPair(parents[i], "MadeAtRunTime", 0);
    objc_registerClassPair(made);
    id object = [made new];
    CHECK_EQ(matching_clause(object), i + 1);
    [object release];
    objc_disposeClassPair(made);
  }
}

// Only a box's -rethrow means anything to the runtime.
@interface RethrowingFailure : DiskFailure
@end
@implementation RethrowingFailure
- (void)rethrow {
  UNREACHED();
}
@end

POOL_TEST(ordinary_object_is_not_sent_rethrow) {
  CHECK_EQ(matching_clause([[RethrowingFailure new] autorelease]), 1);
}

static objc_exception_preprocessor previous_preprocessor;
static int preprocessed;

static id replace_nil(id object) {
  preprocessed++;
  return object ? previous_preprocessor(object) : disk_failure();
}

static void throw_nil(void) { @throw nil; }

static void throw_nil_and_rethrow(void) {
  @try {
    call_and_rethrow_anything(throw_nil);
  } @catch (Failure* failure) {
    @throw;
  }
}

POOL_TEST(preprocessor_sees_each_throw_but_no_rethrow) {
  previous_preprocessor = objc_setExceptionPreprocessor(replace_nil);
  CHECK(call_and_catch_failure(throw_nil_and_rethrow) == [DiskFailure class]);
  CHECK_EQ(preprocessed, 1);
  CHECK_EQ(matching_clause(instance_of("Unrelated")), 2);
  CHECK(objc_setExceptionPreprocessor(NULL) == replace_nil);
  CHECK_EQ(matching_clause(nil), 4);
  CHECK_EQ(preprocessed, 2);
}

static void throw_many(UNUSED void* argument) {
  @autoreleasepool {
    for (int i = 0; i < 50; i++) CHECK_EQ(nest_handlers(3), 3);
  }
}

POOL_TEST(threads_throw_independently) {
  TestThread* threads[3];
  for (int i = 0; i < 3; i++) threads[i] = test_thread_start(throw_many, NULL);
  for (int i = 0; i < 3; i++) test_thread_join(threads[i]);
}
