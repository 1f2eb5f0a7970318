// Fork handlers that were registered before the runtime's, and so run inside those.
#include <objc/objc-sync.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "answers.h"
#include "tracked.h"

static pthread_mutex_t library_lock = PTHREAD_MUTEX_INITIALIZER;
static int uses, forks, stop;

static void use_the_runtime(void) {
  char name[32];
  snprintf(name, sizeof name, "Handled%d", SHARED_ADD(uses, 1));
  Class cls = make_subclass([Tracked class], name);
  class_addMethod(cls, sel_registerName(name), (IMP)answer_1, "i@:");
  id object = [cls new];
  id weak = nil;
  @synchronized(object) {
    objc_initWeak(&weak, object);
  }
  objc_setAssociatedObject(object, &stop, cls, OBJC_ASSOCIATION_RETAIN);
  CHECK_EQ(ask(object, sel_registerName(name)), 1);
  objc_release(object);
  CHECK(!peek_weak(&weak));
  objc_destroyWeak(&weak);
}

static void before_fork(void) {
  pthread_mutex_lock(&library_lock);
  use_the_runtime();
}

static void after_fork(void) {
  use_the_runtime();
  pthread_mutex_unlock(&library_lock);
}

static void use_on_a_thread(void* unused) { use_the_runtime(); }

static void after_fork_in_child(void) {
  // Every other child's first use of the runtime is by a thread that did not fork.
  if (forks % 2) run_on_thread(use_on_a_thread, NULL);
  after_fork();
}

static void register_handlers(void) {
  pthread_atfork(before_fork, after_fork, after_fork_in_child);
}
#ifdef __GLIBC__
__attribute__((used, section(".preinit_array"))) static void (*first)(void) = register_handlers;
#else
// musl runs no such array, so there the runtime is linked into the program.
__attribute__((constructor(101))) static void first(void) { register_handlers(); }
#endif

static void work(void* lock) {
  while (!SHARED_LOAD(stop)) {
    if (lock) pthread_mutex_lock(lock);
    use_the_runtime();
    if (lock) pthread_mutex_unlock(lock);
    test_yield();
  }
}

static void fork_and_check(id held) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    use_the_runtime();
    _exit(objc_sync_exit(held) != OBJC_SYNC_SUCCESS);
  }
  int status = -1;
  CHECK_EQ(waitpid(child, &status, 0), child);
  // Where the C library cannot hold a fork off, it may now and then overtake a change.
  static int overtaken;
  const bool has_aborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
  CHECK(status == 0 || (!HOLDS_OFF_FORKS && has_aborted && ++overtaken <= 4));
}

static void fork_beside_the_holder_of(pthread_mutex_t* lock) {
  TestThread* workers[] = {test_thread_start(work, lock), test_thread_start(work, NULL)};
  id held = [Tracked new];
  objc_sync_enter(held);
  for (forks = 0; forks < 30; forks++) {
    fork_and_check(held);
  }
  SHARED_STORE(stop, 1);
  for (int i = 0; i < 2; i++) test_thread_join(workers[i]);
}

LONE_TEST(handlers_may_wait_for_threads_that_use_the_runtime) {
  fork_beside_the_holder_of(&library_lock);
}

static pthread_mutex_t later_lock = PTHREAD_MUTEX_INITIALIZER;
static void take_later_lock(void) { pthread_mutex_lock(&later_lock); }
static void drop_later_lock(void) { pthread_mutex_unlock(&later_lock); }

TEST(handlers_may_use_the_runtime_and_later_ones_may_wait_for_threads_that_do) {
  CHECK_EQ(pthread_atfork(take_later_lock, drop_later_lock, drop_later_lock), 0);
  fork_beside_the_holder_of(&later_lock);
}

static int holds_stream;

// The fork then waits for the flush, which waits for this thread.
static void use_the_runtime_under_a_stream(void* stream) {
  flockfile(stream);
  SHARED_STORE(holds_stream, 1);
  test_sleep_ms(150);
  use_the_runtime();
  funlockfile(stream);
}

static void flush_everything(void* unused) { fflush(NULL); }

LONE_TEST(a_fork_waits_for_a_flush_that_waits_for_a_user_of_the_runtime) {
  alarm(60);
  FILE* stream = tmpfile();
  id held = [Tracked new];
  objc_sync_enter(held);
  for (int i = 0; i < 3; i++) {
    SHARED_STORE(holds_stream, 0);
    TestThread* holder = test_thread_start(use_the_runtime_under_a_stream, stream);
    WAIT_UNTIL(SHARED_LOAD(holds_stream));
    TestThread* flusher = test_thread_start(flush_everything, NULL);
    test_sleep_ms(50);
    fork_and_check(held);
    test_thread_join(holder);
    test_thread_join(flusher);
  }
}
