#include "language/property_claim.h"

#include "language/monitors.h"

namespace baton {

constinit PropertyClaim::Slot PropertyClaim::slots_[slot_count]{};

[[gnu::noinline]] PropertyClaim::Hold PropertyClaim::hold_slow(Slot& slot, const void* address) {
  // Asked first, because the monitor's holder may be waiting for this very claim.
  if (slot.owner.load(std::memory_order_relaxed) == &this_thread &&
      slot.address.load(std::memory_order_relaxed) == address) {
    return Hold::outer_claim;
  }
  // Sequentially consistent, paired with try_claim().
  slot.detours.fetch_add(1);
  enter_monitor(address);
  for (unsigned attempt = 0; slot.address.load() == address; ++attempt) back_off(attempt);
  return Hold::monitor;
}

[[gnu::noinline]] void PropertyClaim::end_detour(Slot& slot, const void* address) {
  exit_monitor(address);
  // Release, paired with the load in try_claim().
  slot.detours.fetch_sub(1, std::memory_order_release);
}

void PropertyClaim::break_others() {
  for (Slot& slot : slots_) {
    const bool is_claimed = slot.address.load(std::memory_order_relaxed) != nullptr;
    if (is_claimed && !has_survived_fork(slot.owner.load(std::memory_order_relaxed))) slot.vacate();
  }
}

}  // namespace baton
