#include "support/locks.h"

#include <algorithm>
#include <span>

#include "cpu.h"
#include "platform/thread_local.h"
#include "support/report.h"

namespace baton {
namespace {

std::span<Lock> all_locks() { return {&locks.classes, sizeof(Locks) / sizeof(Lock)}; }

}  // namespace

constinit Locks locks;

void back_off(unsigned attempt) {
  constexpr unsigned spins = 64;
  constexpr unsigned yields = spins + 8;
  if (attempt < spins) {
    cpu::relax();
  } else if (attempt < yields) {
    os::yield();
  } else {
    os::sleep_microseconds(std::min(attempt - yields + 1, 20U) * 50);
  }
}

void Lock::lock_contended() {
  // Acquire, paired with the release in unlock().
  for (unsigned attempt = 0;
       held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);
       ++attempt) {
    back_off(attempt);
  }
}

bool Lock::lock_or_give_up(unsigned patience) {
  // Acquire, paired with the release in unlock().
  for (unsigned attempt = 0; held_.exchange(true, std::memory_order_acquire); ++attempt) {
    if (attempt == patience) return false;
    back_off(attempt);
  }
  announce_acquire(this);
  return true;
}

void lock_all_for_fork() {
  for (Lock& lock : all_locks()) lock.lock();
}

void unlock_all_after_fork() {
  for (Lock& lock : all_locks()) lock.unlock();
}

#ifndef NDEBUG
namespace {

BATON_THREAD_LOCAL const Lock* innermost_lock = nullptr;

std::ptrdiff_t rank(const Lock* lock) { return lock - all_locks().data(); }

}  // namespace

const Lock* note_locking(const Lock& lock) {
  const Lock* outer = innermost_lock;
  if (outer && rank(outer) >= rank(&lock)) {
    fatal("lock order broken: taking lock %td while holding lock %td", rank(&lock), rank(outer));
  }
  innermost_lock = &lock;
  return outer;
}

void note_unlocked(const Lock* outer) { innermost_lock = outer; }

void assert_no_lock_held() {
  if (innermost_lock) fatal("user code would run under lock %td", rank(innermost_lock));
}
#endif

}  // namespace baton
