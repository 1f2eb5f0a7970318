#include "lifetime/weak_table.h"

#include <objc/hooks.h>

#include "lifetime/placed_objects.h"
#include "lifetime/traits.h"
#include "support/containers.h"
#include "support/watch.h"

id (*_objc_weak_load)(id object) = nullptr;

namespace baton {
namespace {

// Locks: weak[stripe].
constinit Lazy<Map<id, WeakRecord*>> tables[stripe_count];

bool is_dying(id object, Marking marking) {
  if (isa_of(object)->has(class_flag::immortal)) return false;
  if (marking == Marking::in_word) return atomic_word::load_relaxed(count_word(object)).is_dying();
  // Only a class that the runtime has made instances of is known to have the word to look at.
  if (isa_of(object)->has(class_flag::instantiated | class_flag::placed) &&
      atomic_word::load_relaxed(count_word(counted_address(object))).is_exactly_dying()) {
    return true;
  }
  const bool counts_itself = !(traits_of(isa_of(object)) & class_flag::counted);
  return counts_itself && _objc_weak_load && !_objc_weak_load(object);
}

// A record starts with its object's owner, so that objects which change threads have shared ones.
Tag record_owner(id object, Marking marking) {
  const Tag mine = this_thread.owner.tag.load(std::memory_order_relaxed);
  const bool owned = marking == Marking::in_word &&
                     atomic_word::load_relaxed(count_word(object)).is_owned_by(mine);
  return owned ? mine : 0;
}

// A thread inside the object's -retain needs it to stay in memory until that returns.
void await_loads(WeakRecord& record) {
  for (unsigned attempt = 0; with_record(record, [&] { return record.current_loads() > 0; });
       ++attempt) {
    back_off(attempt);
  }
}

// True if that leaves the record unused.
bool leave_table(WeakRecord& record) {
  record.in_table = false;
  return record.is_unused();
}

}  // namespace

WeakRecord* find_or_make_record(id object) {
  if (options.watch_lifetimes) watch_weak_store(object);
  const Marking marking = marking_for(object);
  if (is_dying(object, marking)) return nullptr;
  const std::size_t stripe = stripe_of<stripe_count>(object);
  const LockGuard guard(locks.weak[stripe]);
  WeakRecord*& record = (*tables[stripe])[object];
  if (record) return record;
  note_entry(object, marking, CountWord::Mark::weak);
  record = &take_record(stripe, record_owner(object, marking));
  record->marking = marking;
  record->in_table = true;
  // Release, paired with the acquire in recent_record_for().
  record->object.store(object, std::memory_order_release);
  return record;
}

void clear_weak_references(id object) {
  const std::size_t stripe = stripe_of<stripe_count>(object);
  WeakRecord* record = nullptr;
  {
    const LockGuard guard(locks.weak[stripe]);
    const std::size_t hash = AddressHash()(object);
    const auto entry = tables[stripe]->find(object, hash);
    if (entry == tables[stripe]->end()) return;
    record = entry->second;
    tables[stripe]->erase(object, hash);
    note_removal(object, record->marking);

    enum class Outcome { unused, referenced, being_loaded };
    const Outcome outcome = with_record(*record, [record] {
      record->object.store(nullptr, std::memory_order_relaxed);
      if (record->current_loads() > 0) return Outcome::being_loaded;
      return leave_table(*record) ? Outcome::unused : Outcome::referenced;
    });
    if (outcome == Outcome::unused) recycle_record(*record);
    if (outcome != Outcome::being_loaded) return;
  }
  await_loads(*record);
  if (with_record(*record, [record] { return leave_table(*record); })) discard_record(*record);
}

void discard_record(WeakRecord& record) {
  const LockGuard guard(locks.weak[record.stripe]);
  recycle_record(record);
}

}  // namespace baton
