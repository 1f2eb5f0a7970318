// Runs the destructors of thread_local variables. libc++abi has a way of its own only where it was
// compiled against a C library that lacks this.
#include <pthread.h>
#include <stdlib.h>

struct Destructor {
  void (*run)(void*);
  void* variable;
  struct Destructor* earlier;
};

static thread_local struct Destructor* latest;
static pthread_key_t key;

static void run_all(void) {
  while (latest) {
    const struct Destructor next = *latest;
    free(latest);
    latest = next.earlier;
    next.run(next.variable);
  }
}

static void end_thread(void*) { run_all(); }

static void start(void) {
  if (pthread_key_create(&key, end_thread) != 0 || atexit(run_all) != 0) abort();
}

// musl never unloads the image.
int __cxa_thread_atexit_impl(void (*run)(void*), void* variable, void*) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start);
  struct Destructor* added = malloc(sizeof *added);
  if (!added) return -1;
  *added = (struct Destructor){run, variable, latest};
  latest = added;
  return pthread_setspecific(key, added);
}
