// A C program that gets the runtime only by opening a library, after its threads have started.
#include "check.h"
#include "libraries.h"

enum { THREADS = 4 };

static int (*work)(void);
static int finished, may_exit;

static void run(void* expected) {
  WAIT_UNTIL(SHARED_LOAD(work));
  CHECK_EQ(work(), *(int*)expected);
  SHARED_ADD(finished, 1);
  WAIT_UNTIL(SHARED_LOAD(may_exit));
}

// Threads use the library, and exit only after it has been closed.
static void check_threads(const char* path, int (*(*find_work)(void*))(void), int expected) {
  TestThread* threads[THREADS];
  for (int i = 0; i < THREADS; i++) threads[i] = test_thread_start(run, &expected);
  void* library = open_library(path);
  SHARED_STORE(work, find_work(library));
  WAIT_UNTIL(SHARED_LOAD(finished) == THREADS);
  CHECK(close_library(library));
  SHARED_STORE(may_exit, 1);
  for (int i = 0; i < THREADS; i++) test_thread_join(threads[i]);

  library = open_library(path);
  CHECK_EQ(find_work(library)(), expected);
  CHECK(close_library(library));
}

static void* (*get_class)(const char*);
static void* (*allocate)(void*);
static void* (*autorelease)(void*);
static void* (*push_pool)(void);

// Leaves an object for the thread's exit to release.
static int leave_a_pool(void) {
  push_pool();
  return autorelease(allocate(get_class("BatonObject"))) != NULL;
}

static int (*find_in_runtime(void* runtime))(void) {
  get_class = (void* (*)(const char*))library_symbol(runtime, "objc_getClass");
  allocate = (void* (*)(void*))library_symbol(runtime, "objc_alloc");
  autorelease = (void* (*)(void*))library_symbol(runtime, "objc_autorelease");
  push_pool = (void* (*)(void))library_symbol(runtime, "objc_autoreleasePoolPush");
  return leave_a_pool;
}

static int (*find_in_plugin(void* plugin))(void) {
  return (int (*)(void))library_symbol(plugin, "twin_answer");
}

static int (*find_busy_work(void* plugin))(void) {
  return (int (*)(void))library_symbol(plugin, "busy_rounds");
}

OUTPUT_TEST(the_runtime_itself_is_opened_and_closed, "^1 passed") {
  check_threads(RUNTIME, find_in_runtime, 1);
}

OUTPUT_TEST(a_plugin_brings_the_runtime, "^1 passed") {
  check_threads(FIRST_TWIN, find_in_plugin, 11);
}

OUTPUT_TEST(each_thread_has_its_own_state, "^1 passed") {
  check_threads(BUSY_LIBRARY, find_busy_work, 2000);
}

OUTPUT_TEST(a_plugin_holds_the_static_runtime, "^1 passed") {
  check_threads(SELF_CONTAINED, find_busy_work, 2000);
}
