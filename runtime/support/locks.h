// Every lock of the runtime, in the order in which they may be taken.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "support/checks.h"
#include "support/options.h"

namespace baton {

// Waits a little, and longer as `attempt` grows: first spinning, at last asleep, so that a
// preempted thread of lower priority gets to run.
void back_off(unsigned attempt);
inline constexpr unsigned spinning_attempts = 64;

// One atomic instruction to lock and none to unlock. Never held while user code runs.
class alignas(64) Lock {
 public:
  void lock() {
    if (!try_lock_unannounced()) [[unlikely]]
      lock_contended();
    announce_acquire(this);
  }

  // Gives up after `patience` calls of back_off(). For what can do without the lock, and for
  // reports, which must go on even if this thread, or one that has been killed, holds it.
  bool lock_or_give_up(unsigned patience);

  void unlock() {
    announce_release(this);
    if (state_.load(std::memory_order_relaxed) >= State::lent) [[unlikely]]
      return give_back();
    unlock_unannounced();
  }

  // For a fast path that a race checker's presence turns away, and that takes no other lock.
  bool try_lock_unannounced() { return change(State::free, State::held); }
  // Release, paired with the acquire in change().
  void unlock_unannounced() { state_.store(State::free, std::memory_order_release); }

  // See reserve_locks_for_fork().
  void reserve();
  void end_reservation();
  // In the child, where its borrower is gone.
  bool was_lent() const { return state_.load(std::memory_order_relaxed) >= State::lent; }
  void spoil() { state_.store(State::spoilt, std::memory_order_relaxed); }

 private:
  enum class State : std::uint8_t { free, held, reserved, lent, lent_at_risk, spoilt };

  bool change(State from, State to) {
    // Acquire, paired with the releases in unlock_unannounced() and give_back().
    return state_.compare_exchange_strong(from, to, std::memory_order_acquire);
  }
  bool is_reserved() const { return state_.load(std::memory_order_relaxed) >= State::reserved; }
  bool try_again();
  void lock_contended();
  bool borrow();
  bool borrow_at_risk();
  void give_back();

  std::atomic<State> state_{State::free};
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

// About three seconds. The holder may have been killed at exit, or stopped by a debugger.
inline constexpr unsigned patience_of_reports = 3000;

// Take locks from top to bottom. Checked builds abort on a violation; fork walks the same order.
// A retain, a release, a weak load and a send wait for none of them.
struct Locks {
  Lock classes;                   // Classes, protocols, caches. Adding a method interns its name.
  Lock selectors;                 // Additions to the selector table.
  Lock trampolines;               // Blocks as methods.
  Lock references[stripe_count];  // Atomic properties and associations.
  Lock monitors[stripe_count];    // The bookkeeping of @synchronized.
  Lock weak[stripe_count];        // Additions to the weak table, each of which takes a record.
  Lock weak_records;              // Taking unused weak records. A record itself has no lock.
  Lock depot;                     // Free cells on their way to another thread. Only ever tried.
  Lock diagnostics;               // What the debugging modes record. A leaf.
};

extern constinit Locks locks;

// A fork must not copy a half-made change, but other fork handlers may run after ours, and may use
// the runtime or wait for a thread that does. So the locks are reserved across it rather than held.
// The forking thread may borrow one, and so may any other once the fork has stalled; a borrower
// holds the fork itself off. Where it cannot, the choice is between a deadlock and a short loan
// while the fork sleeps. A child that is born during such a loan aborts when it needs a lock.
void reserve_locks_for_fork();
void end_reservations_in_parent();
// In the child of a fork, once: calls `repair`, which may take no lock, and frees the locks.
void end_reservations_in_child(void (*repair)());

class [[nodiscard]] LockGuard {
 public:
  explicit LockGuard(Lock& lock) : lock_(&lock) {
    check_order();
    lock.lock();
    note_locked();
  }
  // Does without the lock rather than wait for a thread that is not running.
  struct IfAvailable {
    unsigned patience = spinning_attempts;
  };
  LockGuard(Lock& lock, IfAvailable wait) : lock_(&lock) {
    if (lock.lock_or_give_up(wait.patience)) {
      check_order();
      note_locked();
    } else {
      lock_ = nullptr;
    }
  }
  LockGuard(const LockGuard&) = delete;
  LockGuard& operator=(const LockGuard&) = delete;
  ~LockGuard() {
    if (!lock_) return;
    note_unlocked();
    lock_->unlock();
  }

  explicit operator bool() const { return lock_ != nullptr; }

  // These two are for checked builds.
  static bool this_thread_holds(const Lock& lock);
  static bool this_thread_holds_none();

 private:
#ifdef NDEBUG
  void check_order() const {}
  void note_locked() {}
  void note_unlocked() const {}
#else
  void check_order() const;
  void note_locked();
  void note_unlocked() const;

  const LockGuard* outer_ = nullptr;
#endif
  Lock* lock_;
};

}  // namespace baton

#define BATON_ASSERT_HELD(lock) BATON_ASSERT(baton::LockGuard::this_thread_holds(lock))
// Before user code may run.
#define BATON_ASSERT_NO_LOCK_HELD() BATON_ASSERT(baton::LockGuard::this_thread_holds_none())
