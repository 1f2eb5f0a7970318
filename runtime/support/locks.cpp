#include "support/locks.h"

#include <algorithm>
#include <span>
#include <utility>

#include "cpu.h"
#include "platform/thread_local.h"
#include "support/report.h"
#include "support/seams.h"
#include "support/thread_state.h"

namespace baton {
namespace {

std::span<Lock> all_locks() { return {&locks.classes, sizeof(Locks) / sizeof(Lock)}; }

// Held while reservations are made or ended. No other lock is ever waited for before it.
constinit Lock reserving;
// Relaxed: `reserving` orders these, and those who read them without it only take a hint.
constinit std::atomic<unsigned> forks_in_progress{0};
constinit std::atomic<std::uint64_t> fork_began_at_ms{0};
constinit std::atomic<bool> forks_wait_for_threads{false};
// The process that began them, or `being_resumed`.
constinit std::atomic<std::uint64_t> forking_process{0};
constexpr std::uint64_t being_resumed = UINT64_MAX;

// Borrowing is for a fork that waits for the borrower. In any other it could meet a lock of stdio,
// or of an allocator with fork handlers, in the wrong order.
bool fork_is_stalled() {
  const std::uint64_t patience_ms =
      forks_wait_for_threads.load(std::memory_order_relaxed) ? 2 : 100;
  return os::monotonic_milliseconds() >
         fork_began_at_ms.load(std::memory_order_relaxed) + patience_ms;
}

// Sequentially consistent, all of these: a loan at risk is rare.
constinit std::atomic<long> forking_threads[16]{};  // Each one's number plus one.
constinit std::atomic<const ThreadState*> borrower_at_risk{nullptr};
constinit unsigned loans_at_risk = 0;  // That thread's.
constinit std::atomic<std::uint64_t> last_loan_ended_at_ms{0};

void replace_forking_thread(long from, long to) {
  for (std::atomic<long>& thread : forking_threads) {
    if (long expected = from; thread.compare_exchange_strong(expected, to)) return;
  }
}

// The last loan may have been what the forks were waiting for, so they get time to wake.
bool forks_are_stuck() {
  constexpr std::uint64_t pause_ms = 2;
  if (os::monotonic_milliseconds() <= last_loan_ended_at_ms.load() + pause_ms) return false;
  const auto sleepers = std::ranges::count_if(
      forking_threads, [](long thread) { return thread && os::is_asleep(thread - 1); });
  return static_cast<unsigned>(sleepers) >= forks_in_progress.load(std::memory_order_relaxed);
}

void end_loan_at_risk() {
  if (--loans_at_risk == 0) borrower_at_risk.store(nullptr);
}

void end_reservations() {
  for (Lock& lock : all_locks()) lock.end_reservation();
}

}  // namespace

constinit Locks locks;

void back_off(unsigned attempt) {
  constexpr unsigned yields = spinning_attempts + 8;
  if (attempt < spinning_attempts) {
    cpu::relax();
  } else if (attempt < yields) {
    os::yield();
  } else {
    os::sleep_microseconds(std::min(attempt - yields + 1, 20U) * 50);
  }
}

bool Lock::try_again() {
  return state_.load(std::memory_order_relaxed) == State::free && try_lock_unannounced();
}

void Lock::lock_contended() {
  for (unsigned attempt = 0; !try_again(); ++attempt) {
    if (state_.load(std::memory_order_relaxed) == State::spoilt)
      fatal("this process was forked while another thread was changing the runtime's tables");
    // A child's other fork handlers may come before ours.
    if (is_reserved()) resume_in_child();
    if (is_reserved() && (this_thread.is_forking || fork_is_stalled()) && borrow()) return;
    back_off(attempt);
  }
}

bool Lock::borrow() {
  if (borrower_at_risk.load() == &this_thread || !os::hold_off_forks(this_thread.is_forking))
    return borrow_at_risk();
  if (!change(State::reserved, State::lent)) {
    os::allow_forks();
    return false;
  }
  if (!this_thread.is_forking) forks_wait_for_threads.store(true, std::memory_order_relaxed);
  return true;
}

bool Lock::borrow_at_risk() {
  const ThreadState* borrower = nullptr;
  if (!borrower_at_risk.compare_exchange_strong(borrower, &this_thread) && borrower != &this_thread)
    return false;
  if ((++loans_at_risk > 1 || forks_are_stuck()) && change(State::reserved, State::lent_at_risk)) {
    forks_wait_for_threads.store(true, std::memory_order_relaxed);
    return true;
  }
  end_loan_at_risk();
  return false;
}

bool Lock::lock_or_give_up(unsigned patience) {
  for (unsigned attempt = 0; !try_again(); ++attempt) {
    if (attempt == patience) return false;
    back_off(attempt);
  }
  announce_acquire(this);
  return true;
}

void Lock::give_back() {
  // Release, paired with the acquire in change().
  if (state_.exchange(State::reserved, std::memory_order_release) == State::lent)
    return os::allow_forks();
  last_loan_ended_at_ms.store(os::monotonic_milliseconds());
  end_loan_at_risk();
}

void Lock::reserve() {
  for (unsigned attempt = 0; !is_reserved() && !change(State::free, State::reserved); ++attempt) {
    back_off(attempt);
  }
}

void Lock::end_reservation() {
  if (state_.load(std::memory_order_relaxed) == State::spoilt) return;
  for (unsigned attempt = 0; !change(State::reserved, State::held); ++attempt) back_off(attempt);
  unlock_unannounced();
}

void reserve_locks_for_fork() {
  // This may be a child that forks again from one of its handlers.
  resume_in_child();
  reserving.lock();
  this_thread.is_forking = true;
  replace_forking_thread(0, os::this_threads_number() + 1);
  forking_process.store(os::process_number());
  forks_in_progress.fetch_add(1, std::memory_order_relaxed);
  fork_began_at_ms.store(os::monotonic_milliseconds(), std::memory_order_relaxed);
  for (Lock& lock : all_locks()) lock.reserve();
  reserving.unlock();
}

void end_reservations_in_parent() {
  reserving.lock();
  if (forks_in_progress.fetch_sub(1, std::memory_order_relaxed) == 1) end_reservations();
  this_thread.is_forking = false;
  replace_forking_thread(os::this_threads_number() + 1, 0);
  reserving.unlock();
}

void end_reservations_in_child(void (*repair)()) {
  if (forks_in_progress.load(std::memory_order_relaxed) == 0) return;
  // Sequentially consistent, so that whoever sees this process named also sees the repairs.
  for (unsigned attempt = 0;; ++attempt) {
    std::uint64_t named = forking_process.load();
    if (named == os::process_number()) return;
    const os::SignalBlocker signals;
    if (named != being_resumed && forking_process.compare_exchange_strong(named, being_resumed)) {
      if (std::ranges::any_of(all_locks(), &Lock::was_lent)) {
        std::ranges::for_each(all_locks(), &Lock::spoil);
      } else {
        repair();
      }
      std::ranges::fill(forking_threads, 0);
      borrower_at_risk.store(nullptr);
      loans_at_risk = 0;
      reserving.unlock_unannounced();
      end_reservations();
      forks_in_progress.store(0, std::memory_order_relaxed);
      return forking_process.store(os::process_number());
    }
    back_off(attempt);
  }
}

#ifndef NDEBUG
namespace {

BATON_THREAD_LOCAL const LockGuard* innermost_guard = nullptr;

std::ptrdiff_t rank(const Lock* lock) { return lock - all_locks().data(); }

}  // namespace

void LockGuard::check_order() const {
  if (innermost_guard && rank(innermost_guard->lock_) >= rank(lock_)) {
    fatal("lock order broken: taking lock %td while holding lock %td", rank(lock_),
          rank(innermost_guard->lock_));
  }
}

void LockGuard::note_locked() { outer_ = std::exchange(innermost_guard, this); }

void LockGuard::note_unlocked() const { innermost_guard = outer_; }

bool LockGuard::this_thread_holds(const Lock& lock) {
  const LockGuard* guard = innermost_guard;
  while (guard && guard->lock_ != &lock) guard = guard->outer_;
  return guard != nullptr;
}

bool LockGuard::this_thread_holds_none() { return innermost_guard == nullptr; }
#endif

}  // namespace baton
