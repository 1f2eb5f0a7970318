// Foreign exceptions and forced unwinding in Objective-C frames, and boxing.
#include "foreign.h"

#include <objc/hooks.h>
#include <setjmp.h>

int foreign_deletions;

static void count_deletion(UNUSED _Unwind_Reason_Code reason,
                           UNUSED struct _Unwind_Exception* exception) {
  foreign_deletions++;
}

static struct _Unwind_Exception foreign;

static struct _Unwind_Exception* fresh_foreign(void) {
  foreign_deletions = 0;
  foreign = (struct _Unwind_Exception){.exception_class = FOREIGN_CLASS,
                                       .exception_cleanup = count_deletion};
  return &foreign;
}

void throw_foreign(void) {
  _Unwind_RaiseException(fresh_foreign());
  UNREACHED();
}

static int finally_runs;

static void throw_foreign_past_handlers(void) {
  @try {
    call_and_rethrow_anything(throw_foreign);
  } @catch (id object) {
    UNREACHED();
  } @finally {
    CHECK_EQ(foreign_deletions, 0);
    finally_runs++;
  }
}

POOL_TEST(foreign_exception_is_deleted_once_by_the_last_handler) {
  finally_runs = 0;
  CHECK(call_and_swallow_anything(throw_foreign_past_handlers));
  CHECK_EQ(finally_runs, 1);
  CHECK_EQ(foreign_deletions, 1);
}

static void rethrow_foreign_twice(void) {
  @try {
    throw_foreign();
  } @catch (...) {
    @try {
      @throw;
    } @catch (...) {
      CHECK(call_and_swallow_anything(throw_disk_failure));
    }
    CHECK_EQ(foreign_deletions, 0);
    @throw;
  }
}

POOL_TEST(foreign_exception_nests_with_objects) {
  @try {
    throw_disk_failure();
  } @catch (Failure* failure) {
    CHECK(call_and_swallow_anything(rethrow_foreign_twice));
  }
  CHECK_EQ(foreign_deletions, 1);
}

// The same shape as GNUstep's CXXException.
@interface Box : Failure {
  struct _Unwind_Exception* contents;
}
@end

@implementation Box
+ (id)exceptionWithForeignException:(struct _Unwind_Exception*)exception {
  Box* box = [[self new] autorelease];
  box->contents = exception;
  return box;
}
- (void)rethrow {
  struct _Unwind_Exception* exception = contents;
  contents = NULL;
  _Unwind_Resume_or_Rethrow(exception);
}
- (void)dealloc {
  if (contents) _Unwind_DeleteException(contents);
  [super dealloc];
}
@end

static int64_t class_asked_for;

static Class box_class(int64_t exception_class) {
  class_asked_for = exception_class;
  return [Box class];
}

void set_boxing(BOOL on) { _objc_class_for_boxing_foreign_exception = on ? box_class : NULL; }

void call_and_rethrow_box(void (*body)(void), BOOL by_message) {
  @try {
    body();
  } @catch (Box* box) {
    if (by_message) [box rethrow];
    @throw;
  }
}

id call_and_keep_box(void (*body)(void)) {
  @try {
    body();
  } @catch (Box* box) {
    return box;
  }
  UNREACHED();
}

POOL_TEST(box_is_made_for_a_clause_of_its_class_and_owns_the_exception) {
  set_boxing(YES);
  @autoreleasepool {
    CHECK(call_and_catch_failure(throw_foreign_past_handlers) == [Box class]);
    CHECK_EQ(class_asked_for, FOREIGN_CLASS);
    CHECK_EQ(live_failures(), 1);
    CHECK_EQ(foreign_deletions, 0);
  }
  CHECK_EQ(foreign_deletions, 1);
  set_boxing(NO);
}

POOL_TEST(throwing_a_box_throws_its_contents) {
  set_boxing(YES);
  @try {
    call_and_rethrow_box(throw_foreign, NO);
  } @catch (id object) {
    UNREACHED();
  } @catch (...) {
    CHECK_EQ(foreign_deletions, 0);
  }
  CHECK_EQ(foreign_deletions, 1);
  set_boxing(NO);
}

static jmp_buf stop_point;

#ifdef __arm__
typedef const char* ExceptionClass;  // What libgcc passes there, whatever clang's header says.
#else
typedef uint64_t ExceptionClass;
#endif

static _Unwind_Reason_Code stop_above_limit(UNUSED int version, UNUSED _Unwind_Action actions,
                                            UNUSED ExceptionClass exception_class,
                                            UNUSED struct _Unwind_Exception* exception,
                                            struct _Unwind_Context* frame, void* limit) {
  if (_Unwind_GetCFA(frame) >= (uintptr_t)limit) longjmp(stop_point, 1);
  return _URC_NO_REASON;
}

static void* stop_limit;

static void force_unwinding(void) {
  _Unwind_ForcedUnwind(fresh_foreign(), (_Unwind_Stop_Fn)stop_above_limit, stop_limit);
}

static void force_unwinding_past_handlers(void) {
  @try {
    call_and_swallow_anything(force_unwinding);
  } @catch (Box* box) {
    UNREACHED();
  }
}

POOL_TEST(forced_unwinding_is_neither_boxed_nor_swallowed) {
  set_boxing(YES);
  finally_runs = 0;
  stop_limit = __builtin_frame_address(0);
  if (setjmp(stop_point) == 0) {
    call_with_finally(force_unwinding_past_handlers, &finally_runs);
    UNREACHED();
  }
  CHECK_EQ(finally_runs, 1);
  CHECK_EQ(foreign_deletions, 0);
  set_boxing(NO);
}
