// std::uncaught_exceptions() while exceptions pass between the shared C++ runtime, a stripped
// library's private one, and the program's.
#include <dlfcn.h>

#include <array>

#include "pool_test.h"
#include "side.h"

extern "C" const Side shared_side, program_side;

namespace {

std::array<const Side*, 3> sides() {
  static const auto* opened =
      static_cast<const Side*>(dlsym(dlopen(PRIVATE_SIDE, RTLD_NOW), "private_side"));
  CHECK(opened);
  return {&shared_side, opened, &program_side};
}

void check_none_is_uncaught() {
  for (const Side* side : sides()) CHECK_EQ(side->uncaught(), 0);
}

// The functions of failures.m, whose frames are Objective-C, take no closure.
template <typename Call>
auto from_objc(const Body& body, Call call) {
  static thread_local const Body* current;
  current = &body;
  return call([] { (*current)(); });
}

void for_each_thrower(const std::function<void(const Body&)>& check) {
  check(throw_disk_failure);
  for (const Side* side : sides()) check(side->throw_value);
}

void check_our_handlers(const Body& body) {
  for (const Side* side : sides()) {
    CHECK_EQ(side->count_in_handler(body), 0);
    check_none_is_uncaught();
  }
  CHECK(from_objc(body, call_and_swallow_anything));
  check_none_is_uncaught();
}

void check_all_handlers(const Body& body) {
  check_our_handlers(body);
  for (const Side* side : sides()) {
    CHECK_EQ(side->count_in_cxx_handler(body), 0);
    check_none_is_uncaught();
  }
}

}  // namespace

TEST(each_side_has_a_runtime_of_its_own) {
  for (const Side* thrower : sides()) {
    struct Checker {
      const Side* thrower;
      ~Checker() {
        for (const Side* side : sides()) CHECK_EQ(side->uncaught(), side == thrower);
      }
    };
    thrower->count_in_cxx_handler([thrower] {
      const Checker checker{thrower};
      thrower->throw_value();
    });
  }
}

POOL_TEST(an_object_reaches_any_handler) { check_all_handlers(throw_disk_failure); }

POOL_TEST(a_value_reaches_our_handlers) { for_each_thrower(check_our_handlers); }

POOL_TEST(either_is_rethrown_by_objective_c) {
  for_each_thrower([](const Body& thrower) {
    check_all_handlers([&] { from_objc(thrower, call_and_rethrow_anything); });
    check_all_handlers([&] {
      from_objc(thrower, [](void (*body)()) {
        int runs = 0;
        call_with_finally(body, &runs);
      });
    });
  });
}

POOL_TEST(either_is_rethrown_by_objective_cxx) {
  for_each_thrower([](const Body& thrower) {
    for (const Side* side : sides()) {
      check_all_handlers([&] { side->run_with_finally(thrower); });
      check_all_handlers([&] { side->run_and_rethrow(thrower); });
      check_our_handlers([&] { side->run_and_rethrow_captured(thrower); });
    }
  });
}

POOL_TEST(a_cleanup_on_any_side_sees_it) {
  for_each_thrower([](const Body& thrower) {
    for (const Side* side : sides()) {
      check_our_handlers([&] {
        struct Checked {
          int count = -1;
          ~Checked() { CHECK_EQ(count, 1); }
        } checked;
        side->count_in_cleanup(thrower, checked.count);
      });
    }
  });
}

POOL_TEST(one_is_thrown_and_caught_while_another_unwinds) {
  for (const Side* side : sides()) {
    struct Nested {
      const Side* side;
      ~Nested() {
        const int before = side->uncaught();
        CHECK_EQ(side->count_in_handler(throw_disk_failure), before);
        CHECK_EQ(side->count_in_cxx_handler(throw_disk_failure), before);
      }
    };
    check_all_handlers([side] {
      const Nested nested{side};
      throw_disk_failure();
    });
  }
}

TEST(a_new_thread_has_counts_of_its_own) {
  const auto check = [](void*) {
    @autoreleasepool {
      check_all_handlers(throw_disk_failure);
    }
  };
  for (int i = 0; i < 2; i++) test_thread_join(test_thread_start(check, nullptr));
}

LONE_TEST(a_constructor_may_wait_for_a_thread_that_catches) {
  void* library = dlopen(WAITING_CONSTRUCTOR, RTLD_NOW);
  CHECK(library);
  CHECK(*static_cast<bool*>(dlsym(library, "has_caught_while_loading")));
}
