// An owner that is stopped at any instruction, for good, holds nobody up.
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>

#include "contention.h"

enum { ROUNDS = 40 };

static id object, weak_slot;
static int started, interrupted, resume;
static pthread_t owner;
static sigjmp_buf escape;

static void park(int number) {
  SHARED_STORE(interrupted, 1);
  while (!SHARED_LOAD(resume)) test_sleep_ms(1);
}

static void jump_away(int number) { siglongjmp(escape, 1); }

static void count_until_resumed(void* unused) {
  owner = pthread_self();
  object = [fresh_class() new];
  objc_initWeak(&weak_slot, object);
  if (sigsetjmp(escape, 1)) return park(0);
  SHARED_STORE(started, 1);
  while (!SHARED_LOAD(resume)) {
    objc_release(objc_retain(object));
    objc_release(objc_loadWeakRetained(&weak_slot));
  }
}

static TestThread* interrupt_an_owner(void (*handler)(int)) {
  const struct sigaction action = {.sa_handler = handler};
  CHECK_EQ(sigaction(SIGUSR1, &action, NULL), 0);
  started = interrupted = resume = 0;
  TestThread* thread = test_thread_start(count_until_resumed, NULL);
  while (!SHARED_LOAD(started)) test_sleep_ms(1);
  CHECK_EQ(pthread_kill(owner, SIGUSR1), 0);
  while (!SHARED_LOAD(interrupted)) test_sleep_ms(1);
  return thread;
}

static void use_as_a_stranger(void) {
  CHECK(objc_loadWeakRetained(&weak_slot) == object);
  objc_release(objc_retain(object));
  id second_slot = nil;
  objc_copyWeak(&second_slot, &weak_slot);
  objc_destroyWeak(&second_slot);
}

TEST(an_owner_parked_in_a_handler_loses_no_update) {
  for (int round = 0; round < ROUNDS; round++) {
    TestThread* thread = interrupt_an_owner(park);
    use_as_a_stranger();
    SHARED_STORE(resume, 1);
    test_thread_join(thread);
    CHECK_EQ(count_of(object), 2);
    objc_release(object);
    objc_release(object);
    CHECK(take_deaths() == 1 && !peek_weak(&weak_slot));
    objc_destroyWeak(&weak_slot);
  }
}

TEST(an_object_can_die_after_its_owner_has_jumped_out_of_a_handler) {
  for (int round = 0; round < ROUNDS; round++) {
    TestThread* thread = interrupt_an_owner(jump_away);
    use_as_a_stranger();
    // The owner may have left between a retain and its release.
    size_t count = count_of(object);
    CHECK(count == 2 || count == 3);
    while (count--) objc_release(object);
    CHECK(take_deaths() == 1 && !peek_weak(&weak_slot));
    objc_destroyWeak(&weak_slot);
    SHARED_STORE(resume, 1);
    test_thread_join(thread);
  }
}

static int entries;

static void enter_once(void* is_to_be_parked) {
  if (is_to_be_parked) owner = pthread_self();
  SHARED_STORE(started, 1);
  @synchronized(object) {
    SHARED_ADD(entries, 1);
  }
}

TEST(a_parked_waiter_does_not_keep_a_monitor_from_the_next) {
  const struct sigaction action = {.sa_handler = park};
  CHECK_EQ(sigaction(SIGUSR1, &action, NULL), 0);
  started = interrupted = resume = 0;
  object = [Tracked new];
  TestThread *parked = NULL, *next = NULL;
  @synchronized(object) {
    parked = test_thread_start(enter_once, &parked);
    WAIT_UNTIL(SHARED_LOAD(started));
    test_sleep_ms(50);
    CHECK_EQ(pthread_kill(owner, SIGUSR1), 0);
    WAIT_UNTIL(SHARED_LOAD(interrupted));
  }
  @synchronized(object) {
    next = test_thread_start(enter_once, NULL);
    test_sleep_ms(50);
  }
  test_thread_join(next);
  CHECK_EQ(entries, 1);
  SHARED_STORE(resume, 1);
  test_thread_join(parked);
}
