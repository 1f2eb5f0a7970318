// Mach's clocks, and Darwin's functions of time.
#include <baton/libc.h>
#include <mach/mach_time.h>

static const long nanoseconds_per_second = 1000000000;

uint64_t clock_gettime_nsec_np(clockid_t clock) {
  struct timespec now;
  if (clock_gettime(clock, &now) != 0) return 0;
  return (uint64_t)now.tv_sec * nanoseconds_per_second + (uint64_t)now.tv_nsec;
}

kern_return_t mach_timebase_info(mach_timebase_info_t info) {
  *info = (mach_timebase_info_data_t){.numer = 1, .denom = 1};
  return KERN_SUCCESS;
}

// This is the clock of dispatch_time() too, as on Darwin.
uint64_t mach_absolute_time(void) { return clock_gettime_nsec_np(CLOCK_MONOTONIC); }
uint64_t mach_approximate_time(void) { return clock_gettime_nsec_np(CLOCK_MONOTONIC_COARSE); }
uint64_t mach_continuous_time(void) { return clock_gettime_nsec_np(CLOCK_BOOTTIME); }
uint64_t mach_continuous_approximate_time(void) { return mach_continuous_time(); }

static struct timespec time_of(uint64_t nanoseconds) {
  return (struct timespec){.tv_sec = (time_t)(nanoseconds / nanoseconds_per_second),
                           .tv_nsec = (long)(nanoseconds % nanoseconds_per_second)};
}

kern_return_t mach_wait_until(uint64_t deadline) {
  struct timespec end = time_of(deadline);
  return clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) ? KERN_ABORTED : KERN_SUCCESS;
}

int pthread_cond_timedwait_relative_np(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                       const struct timespec* interval) {
  struct timespec end = time_of(mach_absolute_time() + (uint64_t)interval->tv_nsec);
  if (__builtin_add_overflow(end.tv_sec, interval->tv_sec, &end.tv_sec)) {
    return pthread_cond_wait(condition, mutex);
  }
  return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &end);
}
