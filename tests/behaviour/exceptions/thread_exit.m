// Threads that end inside Objective-C frames.
#include "thread_exit.h"

static void swallow_exit_inside_a_handler(void) {
  @try {
    throw_disk_failure();
  } @catch (Failure* failure) {
    call_and_swallow_anything(exit_thread);
  }
}

POOL_TEST(catch_all_cannot_keep_a_thread_alive) {
  check_thread_unwinds(swallow_exit_inside_a_handler);
}
