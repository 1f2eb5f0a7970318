// Threads that sleep until a monitor is free.
#include <errno.h>
#include <pthread.h>
#include <signal.h>

#include "tracked.h"

static id monitor;
static int arrived, entered, handled;

static void* enter(void* unused) {
  SHARED_ADD(arrived, 1);
  errno = EDOM;
  @synchronized(monitor) {
    CHECK_EQ(errno, EDOM);
    entered++;
  }
  return NULL;
}

// Runs `meanwhile` once the threads have had time to fall asleep.
static void keep_waiting(int count, void (*meanwhile)(pthread_t first)) {
  pthread_t threads[count];
  pthread_attr_t attributes;
  CHECK(pthread_attr_init(&attributes) == 0 &&
        pthread_attr_setstacksize(&attributes, 1 << 20) == 0);
  monitor = [Tracked new];
  arrived = entered = 0;
  @synchronized(monitor) {
    for (int i = 0; i < count; i++) CHECK_EQ(pthread_create(threads + i, &attributes, enter, 0), 0);
    WAIT_UNTIL(SHARED_LOAD(arrived) == count);
    test_sleep_ms(30);
    meanwhile(threads[0]);
    CHECK_EQ(entered, 0);
  }
  for (int i = 0; i < count; i++) CHECK_EQ(pthread_join(threads[i], NULL), 0);
  CHECK_EQ(entered, count);
  pthread_attr_destroy(&attributes);
  [monitor release];
}

static void do_nothing(pthread_t thread) {}

// More than the POSIX port has semaphores for.
TEST(hundreds_are_woken) { keep_waiting(300, do_nothing); }

static void cancel(pthread_t thread) {
  CHECK_EQ(pthread_cancel(thread), 0);
  test_sleep_ms(30);
}

TEST(waiting_is_no_cancellation_point) { keep_waiting(2, cancel); }

static void note_signal(int number) { SHARED_STORE(handled, 1); }

static void interrupt(pthread_t thread) {
  CHECK_EQ(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = note_signal}, NULL), 0);
  CHECK_EQ(pthread_kill(thread, SIGUSR1), 0);
  WAIT_UNTIL(SHARED_LOAD(handled));
}

TEST(a_handler_runs_meanwhile) { keep_waiting(2, interrupt); }
