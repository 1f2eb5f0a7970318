// Every lock of the runtime, in the order in which they may be taken.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "support/options.h"

namespace baton {

// Waits a little, and longer as `attempt` grows: first spinning, at last asleep, so that a
// preempted thread of lower priority gets to run.
void back_off(unsigned attempt);

// One atomic instruction to lock and none to unlock. Never held while user code runs.
class alignas(64) Lock {
 public:
  void lock() {
    // Acquire, paired with the release in unlock().
    if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      lock_contended();
    announce_acquire(this);
  }

  // For a fast path that a race checker's presence turns away, and that takes no other lock.
  bool try_lock_unannounced() { return !held_.exchange(true, std::memory_order_acquire); }
  void unlock_unannounced() { held_.store(false, std::memory_order_release); }

  // For reports, which must go on even if this thread, or one that has been killed, holds the lock.
  bool lock_or_give_up(unsigned patience);

  void unlock() {
    announce_release(this);
    held_.store(false, std::memory_order_release);
  }

 private:
  void lock_contended();

  std::atomic<bool> held_{false};
};

// Spreads addresses over `Count` stripes.
template <std::size_t Count>
std::size_t stripe_of(const void* address) {
  constexpr std::uint32_t golden_ratio = 0x9e3779b1;
  const auto bits = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(address) >> 3);
  const std::uint32_t mixed = bits * golden_ratio;
  return static_cast<std::size_t>((std::uint64_t{mixed} * Count) >> 32);
}

inline constexpr std::size_t stripe_count = 64;

// Take locks from top to bottom. Debug builds abort on a violation; fork walks the same order.
struct Locks {
  Lock classes;                 // Classes, protocols, caches. Adding a method interns its name.
  Lock selectors;               // The selector table.
  Lock trampolines;             // Blocks as methods.
  Lock slots[stripe_count];     // Atomic properties and associations. A getter retains.
  Lock monitors[stripe_count];  // The bookkeeping of @synchronized.
  Lock weak[stripe_count];      // Objects' weak records. Marking an object may revoke a tag.
  Lock owners;                  // Owner tags. Held with signals blocked.
  Lock surplus;                 // Freed blocks on their way to another thread.
  Lock diagnostics;             // What the debugging modes record. A leaf.
};

extern constinit Locks locks;

void lock_all_for_fork();
void unlock_all_after_fork();

#ifdef NDEBUG
inline const Lock* note_locking(const Lock&) { return nullptr; }
inline void note_unlocked(const Lock*) {}
inline void assert_no_lock_held() {}
#else
// Returns the innermost lock held so far, which note_unlocked() restores.
const Lock* note_locking(const Lock& lock);
void note_unlocked(const Lock* outer);
// Called before user code runs.
void assert_no_lock_held();
#endif

class [[nodiscard]] LockGuard {
 public:
  explicit LockGuard(Lock& lock) : lock_(lock), outer_(note_locking(lock)) { lock_.lock(); }
  LockGuard(const LockGuard&) = delete;
  LockGuard& operator=(const LockGuard&) = delete;
  ~LockGuard() {
    lock_.unlock();
    note_unlocked(outer_);
  }

 private:
  Lock& lock_;
  const Lock* outer_;
};

}  // namespace baton
