// C counts GCD's objects by hand.
#include "support/finalizer.h"

int main(void) {
  dispatch_queue_t queue = dispatch_queue_create("c", NULL);
  dispatch_semaphore_t freed = signal_when_freed(queue);
  dispatch_retain(queue);
  dispatch_release(queue);
  if (is_signalled_within(freed, 20)) return 1;
  dispatch_release(queue);
  return is_signalled_within(freed, 30000) ? 0 : 2;
}
