// Forking while other threads are inside the runtime.
#include <objc/objc-sync.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "answers.h"
#include "overriding.h"

static void in_child(void (*body)(void*)) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    body(NULL);
    _exit(0);
  }
  int status = -1;
  CHECK_EQ(waitpid(child, &status, 0), child);
  CHECK_EQ(status, 0);
}

static id shared, weak_slot;
static int stop;

static void use_every_part(void* unused) {
  static int serial;
  char name[32];
  snprintf(name, sizeof name, "Forked%d", SHARED_ADD(serial, 1));
  Class cls = make_subclass([Tracked class], name);
  SEL selector = sel_registerName(name);
  class_addMethod(cls, selector, (IMP)answer_1, "i@:");
  @autoreleasepool {
    id object = [[cls new] autorelease];
    CHECK_EQ(ask(object, selector), 1);
    for (int i = 0; i < 100; i++) {
      @synchronized(shared) {
        objc_storeWeak(&weak_slot, object);
      }
      objc_loadWeak(&weak_slot);
      objc_setAssociatedObject(shared, &stop, object, OBJC_ASSOCIATION_RETAIN);
      CHECK(objc_getAssociatedObject(shared, &stop));
    }
  }
}

static void keep_busy(void* unused) {
  while (!SHARED_LOAD(stop)) use_every_part(NULL);
}

TEST(the_child_can_use_every_part) {
  shared = [Tracked new];
  TestThread* workers[] = {test_thread_start(keep_busy, NULL), test_thread_start(keep_busy, NULL)};
  for (int i = 0; i < 20; i++) in_child(use_every_part);
  SHARED_STORE(stop, 1);
  for (int i = 0; i < 2; i++) test_thread_join(workers[i]);
}

static int paused;

static void pause_until_forked(id unused) {
  SHARED_STORE(paused, 1);
  while (SHARED_LOAD(paused)) test_sleep_ms(1);
}

static void fork_while_paused(void (*other_thread)(void*), void (*child)(void*)) {
  TestThread* thread = test_thread_start(other_thread, NULL);
  WAIT_UNTIL(SHARED_LOAD(paused));
  in_child(child);
  SHARED_STORE(paused, 0);
  test_thread_join(thread);
}

static void own_and_lock(void* unused) {
  shared = objc_retain([make_subclass([Tracked class], "Owned") new]);
  @synchronized(shared) {
    pause_until_forked(nil);
  }
}

static void lock_and_free(void* unused) {
  take_deaths();
  CHECK(objc_sync_try_enter(shared));
  for (size_t left = count_of(shared); left > 0; left--) objc_release(shared);
  CHECK_EQ(take_deaths(), 1);
}

TEST(another_threads_object_and_lock) { fork_while_paused(own_and_lock, lock_and_free); }

void objc_setCppObjectAtomic(void* to, const void* from, void (*copy)(void*, const void*));

static int cxx_property;

static void copy_slowly(void* to, const void* from) { pause_until_forked(nil); }
static void copy_one(void* to, const void* from) { *(int*)to = 1; }

static void set_slowly(void* unused) { objc_setCppObjectAtomic(&cxx_property, "", copy_slowly); }

static void set_at_once(void* unused) {
  objc_setCppObjectAtomic(&cxx_property, "", copy_one);
  CHECK_EQ(cxx_property, 1);
}

TEST(another_threads_cxx_property) { fork_while_paused(set_slowly, set_at_once); }

static void load_slowly(void* unused) {
  Overriding* object = shared = [Overriding new];
  objc_storeWeak(&weak_slot, object);
  object->on_retain = pause_until_forked;
  CHECK(peek_weak(&weak_slot) == object);
}

TEST(another_threads_weak_load) { fork_while_paused(load_slowly, lock_and_free); }

static void initialize_slowly(Class self, SEL selector) { pause_until_forked(nil); }
static void use_class(void* unused) { CHECK([shared class] == shared); }

OUTPUT_TEST(another_threads_initialize, "Slow initialize. was running in another thread") {
  shared = make_subclass([Tracked class], "Slow");
  class_addMethod(object_getClass(shared), @selector(initialize), (IMP)initialize_slowly, "v@:");
  fork_while_paused(use_class, use_class);
}
