// Objective-C++ in a program that has its own copy of libstdc++, and exports none of it.
#include <pthread.h>

#include <exception>

#include "tracked.h"

namespace {

int live_errors;

struct Error {
  int code;
  explicit Error(int given) : code(given) { live_errors++; }
  Error(const Error& other) : Error(other.code) {}
  ~Error() { live_errors--; }
};

template <typename Body>
void check_delivers(int code, Body body) {
  try {
    body();
    CHECK(false);
  } catch (const Error& error) {
    CHECK(error.code == code && live_errors == 1);
  }
  CHECK_EQ(live_errors, 0);
  CHECK_EQ(std::uncaught_exceptions(), 0);
}

}  // namespace

TEST(a_cxx_exception_survives_finally_blocks) {
  int finished = 0;
  check_delivers(1, [&] {
    @try {
      @try {
        throw Error(1);
      } @finally {
        finished++;
      }
    } @finally {
      finished++;
    }
  });
  CHECK_EQ(finished, 2);
}

TEST(a_catch_all_rethrows_it_after_handling_another) {
  check_delivers(2, [] {
    @try {
      throw Error(2);
    } @catch (...) {
      try {
        throw Error(3);
      } catch (const Error& inner) {
        CHECK_EQ(inner.code, 3);
      } @
      throw;
    }
  });
}

#ifdef __GLIBC__
namespace {

void exit_through_finally(void* finished) {
  @try {
    pthread_exit(nullptr);
  } @finally {
    ++*static_cast<int*>(finished);
  }
}

}  // namespace

TEST(a_thread_ends_through_a_finally_block) {
  int finished = 0;
  run_on_thread(exit_through_finally, &finished);
  CHECK_EQ(finished, 1);
}
#else
SKIPPED_TEST(a_thread_ends_through_a_finally_block,
             "musl ends a thread without unwinding its stack")
#endif

TEST(an_object_survives_a_finally_block) {
  @try {
    @try {
      @autoreleasepool {
        @throw [[Tracked new] autorelease];
      }
    } @finally {
      CHECK_EQ(take_deaths(), 0);
    }
  } @catch (Tracked* object) {
    CHECK(!object->dead && count_of(object) == 2);
  }
}

TEST(a_catch_all_rethrows_an_object) {
  id thrown = [Tracked new];
  @try {
    @try {
      @throw thrown;
    } @catch (...) {
      @throw;
    }
  } @catch (Tracked* object) {
    CHECK(object == thrown);
  }
  CHECK_EQ(count_of(thrown), 1);
}
