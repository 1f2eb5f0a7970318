// An object has its weak record from its first weak reference until it dies.
#pragma once

#include "lifetime/address_map.h"
#include "lifetime/cell_cache.h"
#include "lifetime/weak_record.h"

namespace baton {

// A record that was the object's a moment ago, or null.
[[gnu::always_inline]] inline WeakRecord* find_record(id object) {
  const AddressMap::Entry* entry = AddressMap::find(object);
  // Acquire, paired with the release in retain_new_record().
  WeakRecord* record = entry ? entry->load(std::memory_order_acquire) : nullptr;
  return record && record->object.load(std::memory_order_relaxed) == object ? record : nullptr;
}

// The object's record, made if need be, with a reference for the caller. Null if the object is
// dying. Locks: none held.
WeakRecord* retain_new_record(id object);

// Makes every weak reference to the object nil. If its count word has the weak mark, that word is
// dying by now, and keeps the mark only if a load may still be reading it.
void clear_weak_references(id object);

inline void clear_weak_references(id object, CountWord word) {
  if (may_have_entry(object, word, CountWord::Mark::weak)) clear_weak_references(object);
}

// For the word of an object whose weak references have been cleared.
inline bool is_still_read(CountWord word) { return word.has(CountWord::Mark::weak); }

// For such an object. `memory` is what to pass to os::free_memory().
[[gnu::cold]] void free_when_unread(id object, void* memory);

// The last step in the life of an instance, whose cell starts at its count word.
[[gnu::always_inline]] inline void free_object(id object, CountWord* word) {
  const CountWord last = atomic_word::load_relaxed(*word);
  if (is_still_read(last)) [[unlikely]]
    return free_when_unread(object, start_of_memory(word, last.size_class()));
  give_back_cell(word, last.size_class());
}

}  // namespace baton
