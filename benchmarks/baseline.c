// The baseline functions, in a shared library so that calls take the same route as the runtime's.
#include "baseline.h"

void baseline_empty_retain(atomic_long* count) { (void)count; }

void baseline_empty_release(atomic_long* count) { (void)count; }

void baseline_atomic_retain(atomic_long* count) {
  atomic_fetch_add_explicit(count, 1, memory_order_relaxed);
}

int baseline_atomic_release(atomic_long* count) {
  // Paired with itself on other threads, as the last release of an object must be.
  return atomic_fetch_sub_explicit(count, 1, memory_order_acq_rel) == 1;
}
