// Tells when libdispatch has freed a queue.
#pragma once

#include <dispatch/dispatch.h>

static inline void signal_semaphore(void* semaphore) { dispatch_semaphore_signal(semaphore); }

static inline dispatch_semaphore_t signal_when_freed(dispatch_queue_t queue) {
  dispatch_semaphore_t freed = dispatch_semaphore_create(0);
  dispatch_set_context(queue, freed);
  dispatch_set_finalizer_f(queue, signal_semaphore);
  return freed;
}

static inline bool is_signalled_within(dispatch_semaphore_t semaphore, int64_t milliseconds) {
  dispatch_time_t limit = dispatch_time(DISPATCH_TIME_NOW, milliseconds * (int64_t)NSEC_PER_MSEC);
  return dispatch_semaphore_wait(semaphore, limit) == 0;
}
