// How many process-wide barriers are issued.
#include "barrier_log.h"

enum { MILLION = 1000000, BATCH = 1000 };
static id queue[MILLION];
static int produced;

static void consume(void* unused) {
  for (int i = 0; i < MILLION; i++) {
    WAIT_UNTIL(i % BATCH != 0 || SHARED_LOAD(produced) > i);
    objc_release(queue[i]);
    objc_release(queue[i]);
  }
}

// With two references each, so that no release is that of the only one.
static void produce(void* unused) {
  Class cls = fresh_class();
  TestThread* consumer = test_thread_start(consume, NULL);
  for (int i = 0; i < MILLION; i++) {
    queue[i] = objc_retain([cls new]);
    if ((i + 1) % BATCH == 0) SHARED_STORE(produced, i + 1);
  }
  test_thread_join(consumer);
}

TEST(a_million_objects_change_threads_with_a_handful) {
  const int barriers = barriers_in(produce);
  CHECK(barriers >= 1 && barriers <= 5);
  CHECK_EQ(take_deaths(), MILLION);
}
