// Memory that must not grow, and memory that runs out.
#include <Block.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "answers.h"
#include "tracked.h"

#ifdef __GLIBC__
// With one arena, mallinfo2() sees every thread's memory.
__attribute__((constructor)) static void use_one_arena(void) { mallopt(M_ARENA_MAX, 1); }

static long long bytes_in_use(void) {
  const struct mallinfo2 info = mallinfo2();
  return (long long)info.uordblks + (long long)info.hblkhd;
}
#else
// musl keeps no such count, but unmaps what is no longer used.
static long long bytes_in_use(void) {
  FILE* status = fopen("/proc/self/status", "r");
  CHECK(status);
  long long kilobytes = 0;
  for (char line[200]; fgets(line, sizeof line, status);) sscanf(line, "VmData: %lld", &kilobytes);
  fclose(status);
  CHECK(kilobytes > 0);
  return kilobytes << 10;
}
#endif

static void live_briefly(void* unused) {
  id object = [[Tracked new] autorelease], weak;
  objc_autoreleasePoolPush();
  objc_initWeak(&weak, object);
  objc_setAssociatedObject(object, &deaths, [[Tracked new] autorelease], OBJC_ASSOCIATION_RETAIN);
  object_addMethod_np(object, @selector(hash), (IMP)answer_1, NULL);
  @synchronized(object) {
    Block_release(Block_copy(^{
      [object self];
    }));
  }
  objc_destroyWeak(&weak);
}

// Each stripe of the side tables allocates once, when the first address falls on it.
static void use_every_stripe(void) {
  @autoreleasepool {
    for (int i = 0; i < 2000; i++) {
      id object = [[BatonObject new] autorelease], weak;
      objc_initWeak(&weak, object);
      objc_destroyWeak(&weak);
      objc_setAssociatedObject(object, &deaths, object, OBJC_ASSOCIATION_ASSIGN);
      @synchronized(object) {
      }
    }
  }
}

TEST(thousands_of_threads_leave_nothing_behind) {
  use_every_stripe();
  // So many, because musl's mappings first grow by up to 40 KB with nothing leaked, and then have
  // room for thousands of small blocks.
  enum { SETTLING = 2000, MEASURED = 15000 };
  for (int i = 0; i < SETTLING; i++) run_on_thread(live_briefly, NULL);
  const long long before = bytes_in_use();
  for (int i = 0; i < MEASURED; i++) run_on_thread(live_briefly, NULL);
  // Half of the smallest block for each.
  CHECK(bytes_in_use() - before < MEASURED * 8LL);
  CHECK_EQ(take_deaths(), 2LL * (SETTLING + MEASURED));
}

TEST(a_threads_caches_are_bounded) {
  const long long before = bytes_in_use();
  @autoreleasepool {
    for (size_t i = 0; i < 200000; i++)
      [class_createInstance([Tracked class], i % 200) autorelease];
  }
  for (int i = 0; i < 200000; i++) objc_autoreleasePoolPop(objc_autoreleasePoolPush());
  CHECK(bytes_in_use() - before < 1 << 20);
  CHECK_EQ(take_deaths(), 200000);
}

TEST(disposed_classes_leave_no_names_behind) {
  const long long before = bytes_in_use();
  for (int i = 0; i < 50000; i++) {
    char name[32];
    snprintf(name, sizeof name, "Passing%d", i);
    objc_disposeClassPair(make_subclass([Tracked class], name));
  }
  CHECK(bytes_in_use() - before < 1 << 19);
}

// Takes all the memory that a limit leaves, as a list.
static void** exhaust_memory(void) {
  objc_release([Tracked new]);
  const struct rlimit limit = {64 << 20, 64 << 20};
  CHECK_EQ(setrlimit(RLIMIT_DATA, &limit), 0);
  void** taken = NULL;
  for (size_t size = 1 << 20; size >= sizeof(void*); size -= size > 1024 ? size / 2 : 8) {
    for (void** block; (block = malloc(size)); taken = block) *block = taken;
  }
  return taken;
}

OUTPUT_TEST(nil_where_the_api_allows_it, "1 passed") {
  void** taken = exhaust_memory();
  int made = 0;
  while ([Tracked new]) CHECK(++made < 10000);
  CHECK(!class_createInstance([Tracked class], 4096));
  CHECK(!objc_allocateClassPair([Tracked class], "Unmade", 0));
  CHECK(!Block_copy(^{
    return taken;
  }));
  unsigned count = 9;
  CHECK(!objc_copyClassList(&count) && count == 0);
  CHECK(!class_copyIvarList([Tracked class], NULL) && !class_copyMethodList([Tracked class], NULL));
  for (void** next; taken; taken = next) {
    next = *taken;
    free(taken);
  }
  CHECK([Tracked new]);
}

FATAL_TEST(a_message_elsewhere, "objc: out of memory") {
  id object = [Tracked new];
  CHECK(exhaust_memory());
  for (int i = 0; i < 10000; i++) objc_retainAutorelease(object);
}

#ifdef __GLIBC__
// Foundation's -sizeOfInstance asks so.
TEST(malloc_tells_the_size_of_a_padded_instance) {
  Class cls = objc_allocateClassPair([Tracked class], "Padded", 0);
  CHECK(class_addIvar(cls, "wide", 64, 6, "[8d]"));
  objc_registerClassPair(cls);
  for (size_t extra = 0; extra < 40; extra++) {
    id object = class_createInstance(cls, extra);
    const size_t size = sizeof(void*) + class_getInstanceSize(cls) + extra;
    const size_t usable = malloc_usable_size((void**)object - 1);
    CHECK(usable >= size && usable < size + 16);
    object_dispose(object);
  }
}
#endif
