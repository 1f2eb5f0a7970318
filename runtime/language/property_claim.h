// Excludes other threads from one atomic C++ property while its copy helper, user code, runs.
//
// Mostly that takes one atomic instruction, which claims the slot that the address hashes to.
// Properties must not wait for each other, so a thread that finds the slot taken makes a detour: it
// closes the slot to new claims, enters the address's monitor, and waits only if the claim that
// stands is for that same address.
#pragma once

#include <atomic>

#include "support/locks.h"
#include "support/thread_state.h"

namespace baton {

class [[nodiscard]] PropertyClaim {
 public:
  explicit PropertyClaim(const void* address)
      : slot_(slots_[stripe_of<slot_count>(address)]), address_(address) {
    hold_ = try_claim() ? Hold::slot : hold_slow(slot_, address);
    announce_acquire(address);
  }
  PropertyClaim(const PropertyClaim&) = delete;
  PropertyClaim& operator=(const PropertyClaim&) = delete;
  ~PropertyClaim() {
    announce_release(address_);
    if (hold_ == Hold::slot) [[likely]] {
      slot_.vacate();
    } else if (hold_ == Hold::monitor) {
      end_detour(slot_, address_);
    }
  }

  // In the child of a fork: drops the claims of other threads. Their detours stay counted, which
  // costs only time.
  static void break_others();

 private:
  enum class Hold : std::uint8_t { slot, monitor, outer_claim };

  struct alignas(64) Slot {
    std::atomic<const void*> address;
    std::atomic<const ThreadState*> owner;  // Relaxed: a thread only asks whether that is itself.
    std::atomic<std::size_t> detours;

    void vacate() {
      owner.store(nullptr, std::memory_order_relaxed);
      // Release, paired with the exchange in try_claim() and the wait in hold_slow().
      address.store(nullptr, std::memory_order_release);
    }
  };

  bool try_claim() {
    // Sequentially consistent, as in hold_slow(): of a claim and a detour, one sees the other.
    const void* vacant = nullptr;
    if (!slot_.address.compare_exchange_strong(vacant, address_)) [[unlikely]]
      return false;
    if (slot_.detours.load() != 0) [[unlikely]] {
      slot_.vacate();
      return false;
    }
    slot_.owner.store(&this_thread, std::memory_order_relaxed);
    return true;
  }

  // May block. Locks: none held.
  static Hold hold_slow(Slot& slot, const void* address);
  static void end_detour(Slot& slot, const void* address);

  static constexpr std::size_t slot_count = 256;
  static Slot slots_[slot_count];

  Slot& slot_;
  const void* address_;
  Hold hold_;
};

}  // namespace baton
