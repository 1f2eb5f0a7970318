// What happens once in a process, and around each fork.
#include "cpu.h"
#include "dispatch/forwarding.h"
#include "dispatch/initialize.h"
#include "language/block_classes.h"
#include "language/monitors.h"
#include "language/property_claim.h"
#include "language/reference_stripe.h"
#include "lifetime/foreign_blocks.h"
#include "lifetime/owner.h"
#include "lifetime/weak_record.h"
#include "lifetime/worker_pools.h"
#include "support/locks.h"
#include "support/seams.h"
#include "support/watch.h"

extern "C" const char baton_root_classes;

namespace baton {
namespace {

[[gnu::used]] constinit const void* const link_root_classes = &baton_root_classes;

enum class Phase { not_started, starting, started };
constinit std::atomic<Phase> phase{Phase::not_started};
constinit std::atomic<const ThreadState*> starter{nullptr};

// Only the forking thread lives on in the child. What the others held is given up on their behalf.
void give_up_for_other_threads() {
  retire_other_owners();
  forget_callers();
  break_monitors();
  PropertyClaim::break_others();
  ReferenceStripe::forget_loans();
  abandon_foreign_initializations();
}

void end_fork_in_child() {
  resume_in_child();
  this_thread.is_forking = false;
}

}  // namespace

void resume_in_child() { end_reservations_in_child(give_up_for_other_threads); }

void start_runtime() {
  // Acquires, paired with the release below.
  if (phase.load(std::memory_order_acquire) == Phase::started) return;
  Phase expected = Phase::not_started;
  if (!phase.compare_exchange_strong(expected, Phase::starting, std::memory_order_relaxed)) {
    // Looking for another blocks runtime may lead back here.
    if (starter.load(std::memory_order_relaxed) == &this_thread) return;
    for (unsigned attempt = 0; phase.load(std::memory_order_acquire) != Phase::started; ++attempt) {
      back_off(attempt);
    }
    return;
  }
  starter.store(&this_thread, std::memory_order_relaxed);
  read_options();
  cpu::prepare_messengers();
  // Caches are then filled by comparing methods with these, under a lock.
  if (!has_messengers) public_forwarder(false), public_forwarder(true);
  start_owners();
  os::call_around_fork(reserve_locks_for_fork, end_reservations_in_parent, end_fork_in_child);
  register_block_classes();
  start_diagnostics();
  find_foreign_blocks_runtime();
  offer_worker_pools(nullptr);
  phase.store(Phase::started, std::memory_order_release);
}

}  // namespace baton
