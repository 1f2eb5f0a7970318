// From an object to its weak record, which it keeps from its first weak reference until it dies.
#pragma once

#include "lifetime/weak_record.h"

namespace baton {

// Null if the object is dying. Locks: none held.
WeakRecord* find_or_make_record(id object);

// The record that this thread last used for such an address, if it is this object's. The caller
// checks that again under the record's lock.
inline WeakRecord*& recent_record_slot(id object) {
  auto& recent = this_thread.recent_weak_records;
  return recent[stripe_of<std::extent_v<decltype(ThreadState::recent_weak_records)>>(object)];
}

inline WeakRecord* recent_record_for(id object) {
  WeakRecord* recent = recent_record_slot(object);
  // Acquire, paired with the release in find_or_make_record().
  return recent && recent->object.load(std::memory_order_acquire) == object ? recent : nullptr;
}

// Makes every weak reference to the object nil. Locks: none held.
void clear_weak_references(id object);

inline void clear_weak_references(id object, CountWord word) {
  if (may_have_entry(object, word, CountWord::Mark::weak)) clear_weak_references(object);
}

// For a record that has just become unused. Locks: none held.
void discard_record(WeakRecord& record);

}  // namespace baton
