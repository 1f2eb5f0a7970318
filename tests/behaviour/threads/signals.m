// Signals that interrupt the runtime: handlers that count, and threads held at awkward moments.
#include <pthread.h>
#include <signal.h>

#include "contention.h"

static id object, foreign_object;
static int started, handled, interrupted, stranger_is_done, stop;
static pthread_t owner;

static void handle_signal_with(void (*handler)(int)) {
  const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
  CHECK_EQ(sigaction(SIGUSR1, &action, NULL), 0);
}

static void count_in_handler(int number) {
  // Lingers, so that a stranger comes to wait for the update that this may have interrupted.
  SHARED_STORE(interrupted, 1);
  for (int i = 0; i < 3 && !SHARED_LOAD(stranger_is_done); i++) test_sleep_ms(1);
  objc_release(objc_retain(object));
  objc_release(objc_retain(foreign_object));
  SHARED_ADD(handled, 1);
}

static void count_until_stopped(void* unused) {
  owner = pthread_self();
  object = [fresh_class() new];
  SHARED_STORE(started, 1);
  while (!SHARED_LOAD(stop)) {
    for (int i = 0; i < 100; i++) objc_release(objc_retain(object));
  }
}

static void interrupt_and_revoke(void* unused) {
  started = handled = interrupted = stranger_is_done = stop = 0;
  foreign_object = [fresh_class() new];
  TestThread* thread = test_thread_start(count_until_stopped, NULL);
  while (!SHARED_LOAD(started)) test_sleep_ms(1);
  CHECK_EQ(pthread_kill(owner, SIGUSR1), 0);
  WAIT_UNTIL(SHARED_LOAD(interrupted));
  objc_retain(object);
  SHARED_STORE(stranger_is_done, 1);
  while (!SHARED_LOAD(handled)) test_sleep_ms(1);
  SHARED_STORE(stop, 1);
  test_thread_join(thread);
  CHECK(count_of(object) == 2 && count_of(foreign_object) == 1);
  objc_release(object);
  objc_release(object);
  objc_release(foreign_object);
}

TEST(while_a_stranger_waits_for_the_interrupted_owner) {
  handle_signal_with(count_in_handler);
  for (int round = 0; round < 50; round++) {
    run_on_thread(interrupt_and_revoke, NULL);
    CHECK_EQ(take_deaths(), 2);
  }
}

static id slot;
static int loading, frozen, thawed;

// Gives up after a while, because the thread may be holding a lock that the other one needs.
static void freeze_if_loading(int number) {
  if (SHARED_LOAD(loading) && !SHARED_LOAD(stop)) {
    SHARED_STORE(frozen, 1);
    SHARED_STORE(stop, 1);
    for (int i = 0; i < 5 && !SHARED_LOAD(thawed); i++) test_sleep_ms(1);
  }
}

static void load_dead_references(void* unused) {
  owner = pthread_self();
  SHARED_STORE(started, 1);
  while (!SHARED_LOAD(stop)) {
    id mortal = [BatonObject new];
    objc_storeWeak(&slot, mortal);
    objc_release(mortal);
    SHARED_STORE(loading, 1);
    peek_weak(&slot);
    SHARED_STORE(loading, 0);
  }
}

// A load clears a slot whose object has died. Meanwhile the record may have come back to that slot.
TEST(an_interrupted_weak_load_never_clears_a_live_reference) {
  handle_signal_with(freeze_if_loading);
  for (int round = 0; round < 40; round++) {
    started = frozen = thawed = stop = 0;
    TestThread* thread = test_thread_start(load_dead_references, NULL);
    while (!SHARED_LOAD(started)) test_sleep_ms(1);
    while (!SHARED_LOAD(frozen)) {
      CHECK_EQ(pthread_kill(owner, SIGUSR1), 0);
      test_sleep_ms(1);
    }
    @autoreleasepool {
      const uintptr_t dead_bits = SHARED_LOAD(*(uintptr_t*)&slot);
      id live = nil;
      for (int i = 0; i < 500 && (!live || SHARED_LOAD(*(uintptr_t*)&slot) != dead_bits); i++) {
        objc_storeWeak(&slot, nil);
        objc_storeWeak(&slot, live = [[BatonObject new] autorelease]);
      }
      SHARED_STORE(thawed, 1);
      test_thread_join(thread);
      CHECK(peek_weak(&slot) == live);
    }
  }
}
