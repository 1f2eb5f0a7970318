// Gives a program a thread that sleeps, as real programs have: malloc is quicker without one.
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

static void* sleep_for_ever(void* unused) {
  for (;;) pause();
  return unused;
}

__attribute__((constructor)) static void start_second_thread(void) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, sleep_for_ever, NULL) != 0) abort();
}
