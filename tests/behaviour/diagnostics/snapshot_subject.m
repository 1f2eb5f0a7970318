// Writes heap snapshots into the current folder, for check_snapshots.py to read.
#include <objc/BatonObject.h>
#include <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

#ifndef _WIN32
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

@interface Link : BatonObject {
 @public
  id next;
  __weak id observed;
  struct {
    id object;
  } record;
}
@end

@implementation Link
+ (id)forge {
  Link* link = [self new];
  link->record.object = [BatonObject new];
  return link;
}
@end

static Link* volatile chain;
static id volatile oddity;

static void lengthen(Link* link) {
  if (link->next) return lengthen(link->next);
  Link* added = link->next = [Link new];
  added->observed = link;
}

LONE_TEST(paths) {
  chain = [Link forge];
  lengthen(chain);
  Class odd = objc_allocateClassPair([BatonObject class], "\"Th\xc3\xa9\\\n\xff", 0);
  objc_registerClassPair(odd);
  oddity = [odd new];
  CHECK(objc_writeHeapSnapshot_np("first.heapsnapshot"));
  lengthen(chain);
  CHECK(objc_writeHeapSnapshot_np("second.heapsnapshot"));
}

static int rounds, is_done;

static void churn(void* unused) {
  while (!SHARED_LOAD(is_done)) {
    @autoreleasepool {
      __autoreleasing Link* link = [Link forge];
      objc_setAssociatedObject(link, &rounds, [Link new], OBJC_ASSOCIATION_RETAIN);
      link->next = ^{
        SHARED_ADD(rounds, unused ? 0 : 1);
      };
      ((void (^)(void))link->next)();
    }
  }
}

LONE_TEST(beside_threads) {
  chain = [Link forge];
  TestThread* threads[] = {test_thread_start(churn, NULL), test_thread_start(churn, NULL)};
  WAIT_UNTIL(SHARED_LOAD(rounds) > 100);
  for (int i = 0; i < 5; i++) CHECK(objc_writeHeapSnapshot_np("busy.heapsnapshot"));
  SHARED_STORE(is_done, 1);
  for (int i = 0; i < 2; i++) test_thread_join(threads[i]);
}

LONE_TEST(no_such_folder) { CHECK(!objc_writeHeapSnapshot_np("missing/a.heapsnapshot")); }

LONE_TEST(no_path) { CHECK(!objc_writeHeapSnapshot_np(NULL)); }

#ifndef _WIN32
static void raise_and_wait(int number) {
  char name[64];
  snprintf(name, sizeof name, "objc-%ld-%d.heapsnapshot", (long)getpid(), number);
  CHECK(kill(getpid(), SIGUSR2) == 0);
  WAIT_UNTIL(access(name, F_OK) == 0);
}

LONE_TEST(signal) {
  chain = [Link forge];
  raise_and_wait(1);
  raise_and_wait(2);
}

static void make_chain(int length) {
  for (int i = 0; i < length; i++) {
    Link* link = [Link new];
    link->next = chain;
    chain = link;
  }
}

LONE_TEST(no_memory) {
  make_chain(200000);
  void* volatile spare[30];
  for (int i = 0; i < 30; i++) spare[i] = malloc(100000);
  void* volatile fence = malloc(100000);
  struct rlimit limit;
  CHECK(getrlimit(RLIMIT_AS, &limit) == 0);
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){0, limit.rlim_max}) == 0);
  // Leaves enough to start with, and too little for the graph.
  for (void* volatile block = fence; block;) block = malloc(1 << 20);
  for (int i = 0; i < 30; i++) free(spare[i]);
  CHECK(!objc_writeHeapSnapshot_np("never.heapsnapshot"));
  CHECK([Link new] && setrlimit(RLIMIT_AS, &limit) == 0);
}

LONE_TEST(main_thread_ends) { pthread_exit(NULL); }

LONE_TEST(file_too_large) {
  make_chain(1000);
  CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8192, 8192}) == 0);
  CHECK(!objc_writeHeapSnapshot_np("large.heapsnapshot"));
}
#endif
