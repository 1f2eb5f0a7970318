// What the weak references to one object point at.
//
// Foundation moves weak slots with realloc, so the runtime cannot keep their addresses: the slots
// share a record instead, and death clears that. Records are recycled but never freed, so one that
// was read from a slot can always be locked, after which the slot is checked again.
#pragma once

#include "classes/objects.h"
#include "lifetime/owner.h"
#include "lifetime/side_tables.h"

namespace baton {

// Its address is the first word of every record, where an object has its class.
inline constinit char weak_record_marker = 0;

// Rises in the child of a fork, where what other threads were doing to a record is void.
inline constinit std::uint32_t fork_generation = 0;

// A line each, so that threads using unrelated objects do not meet.
struct alignas(64) WeakRecord {
  const void* marker = &weak_record_marker;
  // 0 if free; an owner's tag, whose OwnerSections then hold it; or else held (see held_value).
  std::atomic<std::uintptr_t> lock{0};
  std::atomic<id> object{nullptr};  // Null once it has died. Written under the lock.
  std::size_t slot_count = 0;
  std::uint32_t loads_in_progress = 0;  // Threads inside a -retain override.
  std::uint32_t loads_generation = 0;
  Marking marking = Marking::none;
  std::uint8_t stripe = 0;
  bool in_table = false;
  WeakRecord* next_free = nullptr;

  std::uint32_t& current_loads() {
    if (std::exchange(loads_generation, fork_generation) != fork_generation) loads_in_progress = 0;
    return loads_in_progress;
  }
  bool is_unused() const { return !in_table && slot_count == 0 && loads_in_progress == 0; }
};

// A slot holds nil, a small object, a record, or a pointer that its owner wrote there directly.
inline WeakRecord* as_record(id slot_value) {
  if (!is_in_memory(slot_value)) return nullptr;
  const void* first_word = isa_of(slot_value);
  return first_word == &weak_record_marker ? reinterpret_cast<WeakRecord*>(slot_value) : nullptr;
}

// Takes the lock atomically, or returns false after making it this thread's by bias.
bool lock_record_slow(WeakRecord& record);

// Runs `action`, which must neither block nor throw, with the record locked.
template <typename Action>
[[gnu::always_inline]] inline auto with_record(WeakRecord& record, Action action) {
  for (;;) {
    // Acquire, paired with the compare-and-swap that biased the lock.
    const std::uintptr_t lock = record.lock.load(std::memory_order_acquire);
    {
      const OwnerSection section;
      if (lock == section.tag()) [[likely]]
        return action();
    }
    if (!lock_record_slow(record)) continue;
    announce_acquire(&record);
    const auto result = action();
    announce_release(&record);
    // Release, paired with the acquire in lock_record_slow().
    record.lock.store(0, std::memory_order_release);
    return result;
  }
}

// An unused record, biased to `owner` unless that is 0. Locks: weak[stripe].
WeakRecord& take_record(std::size_t stripe, Tag owner);
// Locks: weak[record.stripe].
void recycle_record(WeakRecord& record);

// In the child of a fork: frees the locks that other threads held.
void break_record_locks();

}  // namespace baton
