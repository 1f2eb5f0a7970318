// The end of a thread, and of a fiber, on Windows.
#include <objc/objc-sync.h>
#include <windows.h>

#include "tracked.h"

static void WINAPI autorelease_and_switch(void* first_fiber) {
  [[Tracked new] autorelease];
  SwitchToFiber(first_fiber);
}

static void use_and_delete_a_fiber(void* unused) {
  void* fiber = CreateFiber(0, autorelease_and_switch, ConvertThreadToFiber(NULL));
  SwitchToFiber(fiber);
  DeleteFiber(fiber);
  CHECK_EQ(take_deaths(), 0);
}

TEST(a_threads_pools_outlive_a_fiber) {
  run_on_thread(use_and_delete_a_fiber, NULL);
  CHECK_EQ(take_deaths(), 1);
}

static void exit_while_synchronized(void* lock) {
  objc_sync_enter(lock);
  ExitThread(0);
}

TEST(a_thread_that_ends_gives_up_its_locks) {
  id lock = [[Tracked new] autorelease];
  run_on_thread(exit_while_synchronized, lock);
  CHECK(objc_sync_try_enter(lock));
  CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);
}
