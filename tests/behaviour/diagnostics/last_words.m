// A fatal error is reported, and ends the process, at the worst of times.
#define _GNU_SOURCE
#include <link.h>
#include <objc/BatonObject.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "check.h"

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

static int loader_is_held;

static int hold_loader(struct dl_phdr_info* image, size_t size, void* unused) {
  SHARED_STORE(loader_is_held, 1);
  for (;;) test_sleep_ms(1000);
}

static void visit_images(void* unused) { dl_iterate_phdr(hold_loader, NULL); }

FATAL_TEST(while_the_loader_is_held, "there is no class named Absent") {
  test_thread_start(visit_images, NULL);
  WAIT_UNTIL(SHARED_LOAD(loader_is_held));
  objc_getRequiredClass("Absent");
}
