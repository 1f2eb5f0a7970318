// The clocks of the work that times itself.
#pragma once

#include <time.h>

static inline double nanoseconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline double wall_nanoseconds(void) { return nanoseconds_on(CLOCK_MONOTONIC); }

// Of all the process's threads together.
static inline double cpu_nanoseconds(void) { return nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID); }
