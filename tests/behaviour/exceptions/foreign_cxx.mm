// Foreign exceptions in Objective-C++ frames, and boxed C++ exceptions.
#include <exception>
#include <initializer_list>

#include "foreign.h"

POOL_TEST(foreign_exception_survives_objcxx_finally_and_rethrow) {
  static int runs;
  CHECK(call_and_swallow_anything([] {
    @try {
      @try {
        throw_foreign();
      } @finally {
        runs++;
      }
    } @catch (id object) {
      UNREACHED();
    } @catch (...) {
      CHECK_EQ(foreign_deletions, 0);
      @throw;
    }
  }));
  CHECK_EQ(runs, 1);
  CHECK_EQ(foreign_deletions, 1);
  CHECK_EQ(std::uncaught_exceptions(), 0);
}

POOL_TEST(boxed_cxx_exception_counts_as_caught) {
  static int destroyed;
  struct Value {
    ~Value() { destroyed++; }
  };
  set_boxing(YES);
  @autoreleasepool {
    CHECK(call_and_catch_failure([] { throw Value(); }) == objc_lookUpClass("Box"));
    CHECK_EQ(std::uncaught_exceptions(), 0);
    CHECK_EQ(destroyed, 0);
  }
  CHECK_EQ(destroyed, 1);
  set_boxing(NO);
}

POOL_TEST(unboxed_cxx_exception_reaches_a_cxx_handler) {
  set_boxing(YES);
  for (const BOOL by_message : {NO, YES}) {
    int caught = 0;
    try {
      call_and_rethrow_box([] { throw 7; }, by_message);
    } catch (int value) {
      caught = value;
    }
    CHECK_EQ(caught, 7);
    CHECK_EQ(std::uncaught_exceptions(), 0);
  }
  set_boxing(NO);
}

#ifdef __arm__
SKIPPED_TEST(a_box_is_opened_later_for_plain_cxx, "ARM's unwinder gives the runtime no say in that")
#else
extern "C" int call_and_catch_int(void (*body)());

POOL_TEST(a_box_is_opened_later_for_plain_cxx) {
  static id box;
  set_boxing(YES);
  box = call_and_keep_box([] { throw 7; });
  set_boxing(NO);
  CHECK_EQ(call_and_catch_int([] { @throw box; }), 7);
  CHECK_EQ(std::uncaught_exceptions(), 0);
}
#endif
