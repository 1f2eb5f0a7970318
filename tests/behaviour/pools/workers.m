// Pools on GCD's workers, however libdispatch comes into the process.
#include "dispatch_stand_in.h"
#include "tracked.h"

#ifdef STAND_IN_PATH
#include "../loader/libraries.h"
#define stand_in_work ((__typeof__(&stand_in_work))find_in_library(STAND_IN_PATH, "stand_in_work"))
#define stand_in_set_hooks \
  ((__typeof__(&stand_in_set_hooks))find_in_library(STAND_IN_PATH, "stand_in_set_hooks"))

static void* find_in_library(const char* path, const char* name) {
  return library_symbol(open_library(path), name);
}
#endif

static void autorelease_one(void) {
  objc_autorelease([Tracked new]);
  CHECK_EQ(take_deaths(), 0);
}

static void work_twice(void* unused) {
  for (int turn = 0; turn < 2; turn++) {
    stand_in_work(autorelease_one);
    CHECK_EQ(take_deaths(), 1);
  }
}

TEST(a_worker_drains_what_its_work_autoreleased) { run_on_thread(work_twice, NULL); }

static int own_calls;
static void* own_begin(void) { return &own_calls; }
static void own_end(void* token) { ++*(int*)token; }

TEST(the_programs_own_hooks_stay) {
  stand_in_set_hooks(own_begin, own_end);
  @autoreleasepool {
    stand_in_work(autorelease_one);
    CHECK(own_calls == 1 && take_deaths() == 0);
  }
  CHECK_EQ(take_deaths(), 1);
}
