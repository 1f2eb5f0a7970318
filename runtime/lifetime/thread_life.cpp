#include "lifetime/thread_life.h"

#include "lifetime/block_cache.h"
#include "lifetime/owner.h"
#include "lifetime/pool.h"
#include "platform/os.h"
#include "support/seams.h"

namespace baton {
namespace {

// Other thread-exit code, Foundation's included, may use the runtime after this has run.
void detach_thread() {
  close_pools();
  this_thread.phase = ThreadPhase::exiting;
  close_block_cache();
  retire_this_owner();
}

}  // namespace

void attach_thread() {
  if (this_thread.phase == ThreadPhase::running) return;
  start_runtime();
  os::call_at_thread_exit(detach_thread);
  if (this_thread.phase == ThreadPhase::exiting) return;
  this_thread.phase = ThreadPhase::running;
  open_block_cache();
}

}  // namespace baton
