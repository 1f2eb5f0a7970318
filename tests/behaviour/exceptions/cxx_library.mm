// What <exception> says about Objective-C exceptions.
#include <cxxabi.h>

#include <exception>
#include <initializer_list>
#include <stdexcept>

#include "pool_test.h"

namespace {

struct UncaughtRecorder {
  int& count;
  ~UncaughtRecorder() { count = std::uncaught_exceptions(); }
};

void throw_runtime_error() { throw std::runtime_error("from C++"); }

std::exception_ptr captured;

void rethrow_captured() { std::rethrow_exception(captured); }

void capture(void (*body)()) {
  @autoreleasepool {
    try {
      body();
    } catch (...) {
      captured = std::current_exception();
    }
  }
}

}  // namespace

POOL_TEST(uncaught_count_follows_either_kind_of_exception) {
  static void (*thrower)();
  for (auto* each : {throw_disk_failure, throw_runtime_error}) {
    thrower = each;
    int unwinding = -1, handling = -1, finally_runs = 0;
    @try {
      UncaughtRecorder recorder{unwinding};
      @try {
        call_with_finally([] { call_and_rethrow_anything(thrower); }, &finally_runs);
      } @finally {
        finally_runs++;
      }
    } @catch (...) {
      handling = std::uncaught_exceptions();
    }
    CHECK_EQ(unwinding, 1);
    CHECK_EQ(handling, 0);
    CHECK_EQ(finally_runs, 2);
    CHECK(call_and_swallow_anything(thrower));
    CHECK_EQ(std::uncaught_exceptions(), 0);
    CHECK(!std::current_exception());
  }
}

POOL_TEST(destructor_may_throw_and_catch_during_unwinding) {
  static int nested;
  struct Thrower {
    ~Thrower() {
      call_and_catch_failure([] {
        UncaughtRecorder recorder{nested};
        throw_disk_failure();
      });
    }
  };
  CHECK(call_and_swallow_anything([] {
    Thrower thrower;
    throw_disk_failure();
  }));
  CHECK_EQ(nested, 2);
}

POOL_TEST(exception_ptr_owns_the_object_across_threads) {
  capture(throw_disk_failure);
  CHECK_EQ(live_failures(), 1);
  test_thread_join(test_thread_start(
      [](void*) { CHECK(call_and_catch_failure(rethrow_captured) == [DiskFailure class]); },
      nullptr));
  CHECK(call_and_catch_failure([] { call_and_rethrow_anything(rethrow_captured); }) ==
        [DiskFailure class]);
  Class caught = Nil;
  try {
    rethrow_captured();
  } catch (Failure* failure) {
    caught = [failure class];
  }
  CHECK(caught == [DiskFailure class]);
  CHECK_EQ(live_failures(), 1);
  captured = nullptr;
  CHECK_EQ(live_failures(), 0);
}

POOL_TEST(rethrown_cxx_value_passes_objc_frames) {
  capture(throw_runtime_error);
  bool caught = false;
  try {
    call_and_catch_failure([] { call_and_rethrow_anything(rethrow_captured); });
  } catch (const std::exception& error) {
    CHECK_STR(error.what(), "from C++");
    caught = true;
  }
  CHECK(caught);
  captured = nullptr;
}

// Clang compiles `throw object` as `@throw`, so a static type has to be given by hand.
extern "C" std::type_info __objc_eh_typeinfo_Failure;

static int clause_for_disk_failure_thrown_as_failure() {
  try {
    auto* value = static_cast<id*>(abi::__cxa_allocate_exception(sizeof(id)));
    *value = [[DiskFailure new] autorelease];
    abi::__cxa_throw(value, &__objc_eh_typeinfo_Failure, nullptr);
  } catch (DiskFailure*) {
    return 1;
  } catch (BatonObject*) {
    return 2;
  }
}

POOL_TEST(typed_throw_matches_by_static_type_on_request) {
  CHECK_EQ(clause_for_disk_failure_thrown_as_failure(), 1);
  CHECK_EQ(objc_set_apple_compatible_objcxx_exceptions(0), 1);
  CHECK_EQ(clause_for_disk_failure_thrown_as_failure(), 2);
  CHECK_EQ(objc_set_apple_compatible_objcxx_exceptions(1), 0);
}
