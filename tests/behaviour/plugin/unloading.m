// The kernel reads the last sequence that a thread has run when it next interrupts the thread.
// A library of C is still unloaded, as it is without the plugin.
#include <dlfcn.h>
#include <signal.h>

#include "tracked.h"

static volatile sig_atomic_t signals;
static void count_signal(int number) { signals = signals + 1; }

TEST(a_library_that_has_counted_is_closed) {
  id object = [Tracked new];
  signal(SIGUSR1, count_signal);
  void* library = dlopen(LIBRARY, RTLD_NOW);
  CHECK(library);
  ((void (*)(id))dlsym(library, "retain_and_release"))(object);
  CHECK_EQ(dlclose(library), 0);
#ifdef __GLIBC__
  CHECK(!dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD));
#endif
  raise(SIGUSR1);
  CHECK_EQ(signals, 1);
  objc_release(object);
  CHECK_EQ(take_deaths(), 1);
}
