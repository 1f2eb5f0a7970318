// What happens once in a process, and around each fork.
#include "cpu.h"
#include "dispatch/initialize.h"
#include "language/block_classes.h"
#include "language/monitors.h"
#include "language/slot_stripe.h"
#include "lifetime/owner.h"
#include "lifetime/weak_record.h"
#include "support/locks.h"
#include "support/seams.h"
#include "support/watch.h"

extern "C" const char baton_root_classes;

namespace baton {
namespace {

[[gnu::used]] constinit const void* const link_root_classes = &baton_root_classes;

enum class Phase { not_started, starting, started };
constinit std::atomic<Phase> phase{Phase::not_started};

// Only the forking thread exists in the child. What the others held is given up on their behalf.
void resume_in_child() {
  unlock_all_after_fork();
  retire_other_owners();
  break_record_locks();
  break_monitors();
  SlotStripe::forget_loans();
  abandon_foreign_initializations();
}

}  // namespace

void start_runtime() {
  // Acquires, paired with the release below.
  if (phase.load(std::memory_order_acquire) == Phase::started) return;
  Phase expected = Phase::not_started;
  if (!phase.compare_exchange_strong(expected, Phase::starting, std::memory_order_relaxed)) {
    for (unsigned attempt = 0; phase.load(std::memory_order_acquire) != Phase::started; ++attempt) {
      back_off(attempt);
    }
    return;
  }
  read_options();
  cpu::prepare_messengers();
  start_owners();
  os::call_around_fork(lock_all_for_fork, unlock_all_after_fork, resume_in_child);
  register_block_classes();
  start_diagnostics();
  phase.store(Phase::started, std::memory_order_release);
}

}  // namespace baton
