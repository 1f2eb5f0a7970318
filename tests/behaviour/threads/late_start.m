// A runtime that starts beside other threads puts off the slow enabling of its barrier.
#include <pthread.h>

#include "barrier_log.h"

static void* do_nothing(void* unused) { return NULL; }

static void start_a_thread(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, do_nothing, NULL) == 0 && pthread_join(thread, NULL) == 0);
}
__attribute__((used, section(".preinit_array"))) static void (*const early)(void) = start_a_thread;

TEST(counts_are_biased_only_once_many_objects_have_been_made) {
  CHECK_EQ(barriers_in(hold_some_contests), 0);
  for (int i = 0; i < 300000; i++) [[BatonObject new] release];
  CHECK(barriers_in(hold_some_contests) > 0);
}
