// Threads that end inside Objective-C++ frames.
#include "thread_exit.h"

POOL_TEST(pthread_exit_runs_destructors) {
  static int destroyed;
  struct Local {
    ~Local() { destroyed++; }
  };
  check_thread_unwinds([] {
    Local local;
    exit_thread();
  });
  CHECK_EQ(destroyed, 1);
}
