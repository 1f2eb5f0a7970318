// With this macro ARC leaves GCD's objects alone. They are still objects to the files without it.
// Flags: -DOS_OBJECT_USE_OBJC=0
#import <Foundation/Foundation.h>

#include "support/finalizer.h"

int main(void) {
  dispatch_queue_t queue = dispatch_queue_create("by hand", NULL);
  dispatch_semaphore_t freed = signal_when_freed(queue);
  __weak id seen = (__bridge id)queue;
  @autoreleasepool {
    __attribute__((objc_precise_lifetime)) id owner = seen;
    dispatch_release(queue);
    if (is_signalled_within(freed, 20)) return 1;
    dispatch_retain(queue);
  }
  if (is_signalled_within(freed, 20)) return 2;
  dispatch_release(queue);
  return is_signalled_within(freed, 30000) && !seen ? 0 : 3;
}
