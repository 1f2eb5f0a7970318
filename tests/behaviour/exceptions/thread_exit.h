// pthread_exit and pthread_cancel unwind through handlers. Compiled as both languages.
#pragma once

#include <pthread.h>
#include <unistd.h>

#include "pool_test.h"

static id lock;
static int finally_runs, waiting;
static void (*end_thread)(void);

static void exit_thread(void) { pthread_exit(&lock); }

static void wait_to_be_cancelled(void) {
  SHARED_STORE(waiting, 1);
  for (;;) pause();
}

static void exit_thread_from_a_handler(void) {
  @try {
    throw_disk_failure();
  } @catch (Failure* failure) {
    exit_thread();
  }
}

static void* guarded_worker(UNUSED void* argument) {
  @autoreleasepool {
    @synchronized(lock) {
      @try {
        @try {
          call_with_finally(end_thread, &finally_runs);
        } @catch (id object) {
          UNREACHED();
        } @catch (...) {
          finally_runs++;
          @throw;
        }
      } @finally {
        finally_runs++;
      }
    }
  }
  UNREACHED();
}

// NOLINTBEGIN(modernize-use-nullptr): this is also C.
static void check_thread_unwinds(void (*ending)(void)) {
  lock = [[Unrelated new] autorelease];
  end_thread = ending;
  finally_runs = 0;
  const bool cancel = ending == wait_to_be_cancelled;
  pthread_t thread;
  CHECK_EQ(pthread_create(&thread, NULL, guarded_worker, NULL), 0);
  if (cancel) {
    WAIT_UNTIL(SHARED_LOAD(waiting));
    CHECK_EQ(pthread_cancel(thread), 0);
  }
  void* result = NULL;
  CHECK_EQ(pthread_join(thread, &result), 0);
  CHECK(result == (cancel ? PTHREAD_CANCELED : (void*)&lock));
  @synchronized(lock) {
    CHECK_EQ(finally_runs, 3);
  }
}

// NOLINTEND(modernize-use-nullptr)

POOL_TEST(pthread_exit_unwinds) { check_thread_unwinds(exit_thread); }

#ifdef SIGNAL_FRAMES_STOP_UNWINDING
SKIPPED_TEST(pthread_cancel_unwinds,
             "under qemu on POWER it runs no destructor in plain C++ either")
#else
POOL_TEST(pthread_cancel_unwinds) { check_thread_unwinds(wait_to_be_cancelled); }
#endif

POOL_TEST(pthread_exit_ends_an_active_handler) { check_thread_unwinds(exit_thread_from_a_handler); }
