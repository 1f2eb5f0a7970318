// Threads that end without unwinding, or first use the runtime as they end.
#include <limits.h>
#include <objc/objc-sync.h>
#include <pthread.h>

#include "tracked.h"

static void run_to_its_end(void* (*body)(void*), void* argument) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, body, argument) == 0 && pthread_join(thread, NULL) == 0);
}

// This thread's variables cannot lie where those of the one that has ended did.
static void check_is_free(id lock) {
  CHECK(objc_sync_try_enter(lock));
  CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);
}

static void* exit_while_synchronized(void* lock) {
  @synchronized((id)lock) {
    pthread_exit(NULL);
  }
}

TEST(pthread_exit_leaves_a_synchronized_block) {
  id lock = [[Tracked new] autorelease];
  run_to_its_end(exit_while_synchronized, lock);
  check_is_free(lock);
}

enum { LOCKS = 200 };

static void* enter_all_twice(void* locks) {
  for (int i = 0; i < LOCKS; i++) {
    CHECK(objc_sync_try_enter(((id*)locks)[i]));
    objc_sync_enter(((id*)locks)[i]);
  }
  return NULL;
}

TEST(every_lock_of_a_thread_is_freed_and_no_other) {
  id locks[LOCKS], own = [[Tracked new] autorelease];
  for (int i = 0; i < LOCKS; i++) locks[i] = [[Tracked new] autorelease];
  objc_sync_enter(own);
  run_to_its_end(enter_all_twice, locks);
  for (int i = 0; i < LOCKS; i++) check_is_free(locks[i]);
  CHECK_EQ(objc_sync_exit(own), OBJC_SYNC_SUCCESS);
}

// A sanitizer takes its own leave of a thread in the last round.
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
enum { ROUNDS = PTHREAD_DESTRUCTOR_ITERATIONS - 1 };
#else
enum { ROUNDS = PTHREAD_DESTRUCTOR_ITERATIONS };
#endif

static pthread_key_t key;
static id survivor;

static void use_in_last_round(void* round) {
  if ((intptr_t)round < ROUNDS) {
    CHECK_EQ(pthread_setspecific(key, (char*)round + 1), 0);
    return;
  }
  [[Tracked new] autorelease];
  survivor = [Tracked new];
}

static void* set_key(void* unused) {
  CHECK_EQ(pthread_setspecific(key, (void*)1), 0);
  return NULL;
}

// The later keys are made after the runtime's.
TEST(a_first_use_in_the_last_round_of_destructors) {
  [[Tracked new] release];
  take_deaths();
  for (int i = 0; i < 40; i++) {
    CHECK_EQ(pthread_key_create(&key, use_in_last_round), 0);
    run_to_its_end(set_key, NULL);
    CHECK_EQ(take_deaths(), 1);
    [survivor release];
    CHECK_EQ(take_deaths(), 1);
  }
}
