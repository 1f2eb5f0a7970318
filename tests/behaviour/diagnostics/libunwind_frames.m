// Backtraces name static functions, and keep libunwind out of the way.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <pthread.h>

#include "check.h"

__attribute__((noinline)) static void static_releaser(id object) { objc_release(object); }
__attribute__((noinline)) static void static_retainer(id object) { objc_retain(object); }

FATAL_TEST(static_functions, " static_retainer[+]0x.*final release.* static_releaser[+]0x") {
  id object = [BatonObject new];
  static_releaser(object);
  static_retainer(object);
}

static void set_flag(bool** flag) { **flag = true; }

static void* exit_through_cleanup(void* cleaned) {
  __attribute__((cleanup(set_flag), unused)) bool* flag = cleaned;
  static_releaser([BatonObject new]);
  pthread_exit(NULL);
}

TEST(it_is_loaded_privately_and_thread_exit_still_runs_cleanups) {
  bool cleaned = false;
  pthread_t thread;
  CHECK_EQ(pthread_create(&thread, NULL, exit_through_cleanup, &cleaned), 0);
  CHECK_EQ(pthread_join(thread, NULL), 0);
  CHECK(cleaned);
  CHECK(dlopen("libunwind.so.8", RTLD_LAZY | RTLD_NOLOAD));
  CHECK(!dlsym(RTLD_DEFAULT, "unw_backtrace"));
}

TEST(recording_a_release_keeps_errno) {
  id object = [BatonObject new];
  errno = EDOM;
  static_releaser(object);
  CHECK_EQ(errno, EDOM);
}
