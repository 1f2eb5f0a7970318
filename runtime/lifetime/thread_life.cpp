// Setting a thread up at its first slow path, and cleaning up when it ends.
#include <utility>

#include "lifetime/cell_cache.h"
#include "lifetime/owner.h"
#include "lifetime/pool.h"
#include "lifetime/weak_record.h"
#include "platform/os.h"
#include "support/memory.h"
#include "support/watch.h"

namespace baton {
namespace {

// Other thread-exit code, Foundation's included, may use the runtime after this has run. The thread
// is then attached, and comes here, once more.
void detach_thread() {
  abandon_monitors();
  close_pools();
  this_thread.may_hold_monitors = false;
  this_thread.phase = ThreadPhase::exiting;
  retire_this_owner();
  if (!this_thread.has_heap()) return;
  if (options.track_objects) watch_thread_end();
  close_cell_cache();
  share_unused_records();
  std::free(this_thread.heap->temporary_slots);
  destroy(std::exchange(this_thread.heap, const_cast<ThreadHeap*>(&no_thread_heap)));
}

}  // namespace

void attach_thread() {
  start_runtime();
  if (this_thread.has_heap()) return;
  // Before this thread has anything that could be taken for a vanished one's.
  resume_in_child();
  this_thread.heap = create<ThreadHeap>();
  os::call_at_thread_exit(detach_thread);
  if (options.track_objects) watch_thread_start();
  if (this_thread.phase == ThreadPhase::exiting) return;
  this_thread.phase = ThreadPhase::running;
  open_cell_cache();
}

}  // namespace baton
