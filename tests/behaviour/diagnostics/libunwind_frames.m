// Backtraces name static functions, survive bad times, and keep libunwind out of the way.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <objc/BatonObject.h>
#include <objc/objc-arc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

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

@interface Cyclic : BatonObject
@end

@implementation Cyclic
+ (void)inheritFrom:(Class)cls {
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  class_setSuperclass(self, cls);
}
@end

// The runtime holds the lock of its method lists here, so the name comes from the symbol.
FATAL_TEST(under_a_lock, "would inherit from itself.* [+].Cyclic inheritFrom:.[+]0x") {
  [Cyclic inheritFrom:[Cyclic class]];
}

// A sanitizer cannot run under a memory cap, so there the heap is left alone.
static void use_up_memory(void) {
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
  CHECK_EQ(setrlimit(RLIMIT_DATA, &(struct rlimit){4096, 4096}), 0);
  static void* volatile block;
  for (size_t size = 1024; size > 0; size -= 8) {
    while ((block = malloc(size))) {
    }
  }
#endif
}

FATAL_TEST(without_memory, "there is no class named Absent.*#0 .*#1 ") {
  use_up_memory();
  objc_getRequiredClass("Absent");
}
