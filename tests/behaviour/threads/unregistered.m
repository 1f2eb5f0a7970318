// Threads whose restartable sequences a library has taken over, so that none is ever abandoned.
#include <sys/rseq.h>
#include <sys/syscall.h>

#include "barrier_log.h"

// The threads that this one starts are not registered either.
static void unregister(void) {
  SKIP_UNLESS(__rseq_size != 0, "the C library has registered no sequences");
  void* area = (char*)__builtin_thread_pointer() + __rseq_offset;
  CHECK_EQ(syscall(SYS_rseq, area, 32, RSEQ_FLAG_UNREGISTER, RSEQ_SIG), 0);
}

LONE_TEST(new_threads_own_nothing) {
  unregister();
  CHECK_EQ(barriers_in(hold_some_contests), 0);
}

static void unregister_after_making(void* unused) {
  id object = [fresh_class() new];
  unregister();
  contest_as_owner(object);
}

LONE_TEST(an_owner_loses_no_count_of_what_it_made_before) {
  for (int round = 0; round < 200; round++) {
    run_on_thread(unregister_after_making, NULL);
    CHECK_EQ(take_deaths(), 1);
  }
}
