#include "lifetime/weak_record.h"

#include <utility>

#include "support/memory.h"

namespace baton {
namespace {

// What a held lock holds. It changes in the child of a fork, where any older value means free.
std::uintptr_t held_value() { return fork_generation + 1; }

// Locks: weak[stripe].
struct RecordSupply {
  WeakRecord* first_free;
  Arena arena;
};
constinit RecordSupply supplies[stripe_count]{};

bool is_tag(std::uintptr_t lock) { return lock > no_tag; }

}  // namespace

bool lock_record_slow(WeakRecord& record) {
  for (unsigned attempt = 0;; ++attempt) {
    std::uintptr_t lock = record.lock.load(std::memory_order_relaxed);
    if (lock == held_value()) {
      back_off(attempt);
      continue;
    }
    std::uintptr_t next = held_value();
    if (is_tag(lock)) {
      if (lock == this_thread.owner.tag.load(std::memory_order_relaxed)) return false;
      revoke(lock, nullptr);
      if (const Tag heir = heir_of(lock)) next = heir;
    }
    // Acquire, paired with the release in with_record(); release, paired with its acquire.
    if (record.lock.compare_exchange_weak(lock, next, std::memory_order_acq_rel)) {
      return next == held_value();
    }
  }
}

WeakRecord& take_record(std::size_t stripe, Tag owner) {
  RecordSupply& supply = supplies[stripe];
  WeakRecord* record = supply.first_free;
  if (!record) {
    record = new (supply.arena.allocate(sizeof(WeakRecord), alignof(WeakRecord))) WeakRecord;
    record->stripe = static_cast<std::uint8_t>(stripe);
    record->lock.store(owner, std::memory_order_relaxed);
    return *record;
  }
  supply.first_free = record->next_free;
  // A thread that read the record from a slot long ago may hold or own the lock; then it stays so.
  std::uintptr_t lock = record->lock.load(std::memory_order_relaxed);
  if (owner && (lock == 0 || (is_tag(lock) && !is_in_use(lock)))) {
    // Acquire, paired with the release in with_record(); release, paired with its acquire.
    record->lock.compare_exchange_strong(lock, owner, std::memory_order_acq_rel);
  }
  return *record;
}

void recycle_record(WeakRecord& record) {
  {
    // Its next user may be another thread, which should not have to revoke this one's tag.
    const OwnerSection section;
    if (record.lock.load(std::memory_order_relaxed) == section.tag()) {
      // Release, paired with the acquire in lock_record_slow().
      record.lock.store(0, std::memory_order_release);
    }
  }
  record.next_free = std::exchange(supplies[record.stripe].first_free, &record);
}

void break_record_locks() { ++fork_generation; }

}  // namespace baton
