// Balanced retains and releases in a signal handler, wherever it interrupts the runtime.
#include <pthread.h>
#include <signal.h>

#include "contention.h"

static id object, foreign_object;
static int started, handled, interrupted, stranger_is_done, stop;
static pthread_t owner;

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
  CHECK(signal(SIGUSR1, count_in_handler) != SIG_ERR);
  for (int round = 0; round < 50; round++) {
    run_on_thread(interrupt_and_revoke, NULL);
    CHECK_EQ(take_deaths(), 2);
  }
}
