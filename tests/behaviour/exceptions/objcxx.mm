// Objective-C and C++ exceptions meeting each other's frames and handlers.
#include "catching.h"

namespace {

int live_values;

struct Value {
  Value() { live_values++; }
  Value(const Value&) { live_values++; }
  ~Value() { live_values--; }
};

void throw_value() { throw Value(); }

void throw_subclass_as_superclass() { throw static_cast<Failure*>(disk_failure()); }

}  // namespace

POOL_TEST(object_runs_destructors) {
  CHECK(call_and_catch_failure([] {
          Value value;
          throw_disk_failure();
        }) == [DiskFailure class]);
  CHECK_EQ(live_values, 0);
}

POOL_TEST(cxx_handler_catches_an_object_by_class) {
  id thrown = disk_failure();
  id caught = nil;
  try {
    throw_object(thrown);
  } catch (int) {
    UNREACHED();
  } catch (const Value&) {
    UNREACHED();
  } catch (Value*) {
    UNREACHED();
  } catch (Unrelated*) {
    UNREACHED();
  } catch (Failure* failure) {
    caught = failure;
  }
  CHECK(caught == thrown);
}

POOL_TEST(cxx_rethrow_reaches_an_objc_handler) {
  CHECK(call_and_catch_failure([] {
          try {
            throw_disk_failure();
          } catch (...) {
            throw;
          }
        }) == [DiskFailure class]);
}

POOL_TEST(cxx_throw_of_an_object_reaches_an_objc_handler) {
  CHECK(call_and_catch_failure(throw_subclass_as_superclass) == [DiskFailure class]);
}

POOL_TEST(cxx_value_passes_clauses_for_objects) {
  int caught = 0;
  try {
    @try {
      call_and_catch_failure([] { throw 7; });
    } @catch (id object) {
      UNREACHED();
    }
  } catch (int value) {
    caught = value;
  }
  CHECK_EQ(caught, 7);
}

POOL_TEST(cxx_value_survives_finally_and_rethrow) {
  static int runs;
  bool caught = false;
  try {
    @try {
      @try {
        call_with_finally([] { call_and_rethrow_anything(throw_value); }, &runs);
      } @finally {
        runs++;
      }
    } @catch (...) {
      @throw;
    }
  } catch (const Value&) {
    caught = live_values == 1;
  }
  CHECK(caught);
  CHECK_EQ(runs, 2);
  CHECK_EQ(live_values, 0);
}

POOL_TEST(swallowed_cxx_value_is_destroyed) {
  CHECK(call_and_swallow_anything(throw_value));
  CHECK_EQ(live_values, 0);
}

POOL_TEST(cxx_value_inside_an_objc_handler) {
  CHECK(call_and_catch_failure([] {
          @try {
            throw_disk_failure();
          } @catch (...) {
            CHECK(call_and_swallow_anything(throw_value));
            @throw;
          }
        }) == [DiskFailure class]);
}

POOL_TEST(object_inside_a_cxx_handler) {
  bool caught = false;
  try {
    try {
      throw_value();
    } catch (const Value&) {
      CHECK(call_and_swallow_anything(throw_disk_failure));
      throw;
    }
  } catch (const Value&) {
    caught = true;
  }
  CHECK(caught);
  CHECK_EQ(live_values, 0);
}
