// Taking a lock for a report at exit. Windows has killed the other threads by then, maybe holding
// it.
#pragma once

#include "support/locks.h"
#include "support/report.h"

namespace baton {

template <typename Action>
void with_lock_at_exit(Lock& lock, Action action) {
  if (!lock.lock_or_give_up(patience_of_reports))
    return warn("no report: another thread has kept a lock");
  action();
  lock.unlock();
}

}  // namespace baton
