#include "lifetime/weak_table.h"

#include <objc/hooks.h>

#include "lifetime/foreign_blocks.h"
#include "lifetime/placed_objects.h"
#include "lifetime/uncounted.h"
#include "support/watch.h"

id (*_objc_weak_load)(id object) = nullptr;

namespace baton {
namespace {

bool is_dying(id object) {
  if (is_uncounted(object)) return is_foreign_block(object) && is_foreign_block_dying(object);
  if (has_dying_word(object)) return true;
  return !isa_of(object)->has(class_flag::counted) && _objc_weak_load && !_objc_weak_load(object);
}

// An object in a cell is known even when it has been given a class that has no other instance.
bool was_allocated_here(id object) {
  return isa_of(object)->has(class_flag::instantiated | class_flag::heap_block) ||
         atomic_word::load_relaxed(count_word(object)).size_class() != 0;
}

// A record starts with its object's owner, so that objects which change threads have shared ones.
Tag owner_for_record(id object) {
  const Tag mine = present_tag();
  return atomic_word::load_relaxed(count_word(object)).is_owned_by(mine) ? mine : 0;
}

}  // namespace

WeakRecord* retain_new_record(id object) {
  BATON_ASSERT_NO_LOCK_HELD();
  if (options.watch_lifetimes) watch_weak_store(object);
  const Marking marking = marking_for(object);
  if (is_dying(object)) return nullptr;
  thread_heap();
  const LockGuard guard(AddressMap::lock_for(object));
  AddressMap::Entry& entry = AddressMap::make(object);
  // Any other record was left by an object that was never freed in the usual way.
  WeakRecord* known = entry.load(std::memory_order_relaxed);
  if (known && known->object.load(std::memory_order_relaxed) == object) {
    return retain_record(*known) ? known : nullptr;
  }
  note_entry(object, marking, CountWord::Mark::weak);
  WeakRecord& record = take_record();
  record.marking = marking;
  record.is_runtimes_own = marking == Marking::in_word && was_allocated_here(object);
  record.object.store(object, std::memory_order_relaxed);
  const Tag owner = record.is_runtimes_own ? owner_for_record(object) : 0;
  // Releases, paired with the acquires in retain_word() and find_record().
  atomic_word::store_release(record.references, CountWord::fresh(owner, 0).plus_one());
  entry.store(&record, std::memory_order_release);
  return &record;
}

void clear_weak_references(id object) {
  AddressMap::Entry* entry = AddressMap::find(object);
  // Acquire, paired with the release in retain_new_record().
  WeakRecord* record = entry ? entry->load(std::memory_order_acquire) : nullptr;
  // Paired with the pinning in a load: either this then sees the pin, or that sees nil.
  if (id expected = object; !record || !record->object.compare_exchange_strong(expected, nullptr))
    return;
  await_callers(*record);
  if (record->is_runtimes_own && record->pins.load() != 0) [[unlikely]]
    return;
  if (record->marking == Marking::in_word) {
    CountWord& word = count_word(object);
    atomic_word::store_relaxed(word,
                               atomic_word::load_relaxed(word).without(CountWord::Mark::weak));
  }
  note_removal(object, record->marking);
  entry->store(nullptr, std::memory_order_relaxed);
  release_record(*record);
}

void free_when_unread(id object, void* memory) {
  AddressMap::Entry* entry = AddressMap::find(object);
  WeakRecord* record = entry ? entry->exchange(nullptr, std::memory_order_relaxed) : nullptr;
  // Without a record, the mark came with a copy of the word, or from a store that raced with death.
  record ? release_record_when_unpinned(*record, memory) : os::free_memory(memory);
}

}  // namespace baton
