// Fork handlers, and keeping a fork from happening while its handlers run.
#include <pthread.h>

#include "platform/port.h"

extern "C" {
void _IO_list_lock();
void _IO_list_unlock();
}

namespace baton::os {

void call_around_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

// glibc's fork takes the lock of its list of streams after the handlers have run, and resets it in
// the child. It comes before malloc's locks, so its holder may allocate.
bool hold_off_forks() {
  _IO_list_lock();
  return true;
}

void allow_forks() { _IO_list_unlock(); }

}  // namespace baton::os
