// The operations on weak slots. A slot that holds a record changes only under that record's lock.
#include <objc/hooks.h>
#include <objc/objc-arc.h>

#include "classes/class_state.h"
#include "dispatch/lookup.h"
#include "lifetime/counting.h"
#include "lifetime/traits.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/scope_exit.h"

namespace baton {
namespace {

// Acquire, paired with the releases that store records in slots: the record's fields are set.
id read_slot(id* slot) { return atomic_word::load_acquire(*slot); }

id slot_value(WeakRecord* record) { return reinterpret_cast<id>(record); }

// Such an object stands in a slot for itself. A class made at run time may be disposed of.
bool never_dies(id object) {
  Class isa = isa_of(object);
  if (!isa->has(class_flag::immortal) || isa->has(class_flag::instantiated)) return false;
  return !isa->is_meta() || isa->state->origin == Origin::compiled;
}

// What to put in one more slot that is to refer to `object`; nil if that is dying.
[[gnu::always_inline]] inline id refer_to(id object) {
  if (!is_in_memory(object)) return object;
  WeakRecord* record = recent_record_for(object);
  if (!record) [[unlikely]] {
    if (never_dies(object)) return object;
    record = recent_record_slot(object) = find_or_make_record(object);
  }
  const bool alive = record && with_record(*record, [&] {
                       if (record->object.load(std::memory_order_relaxed) != object) return false;
                       ++record->slot_count;
                       return true;
                     });
  return alive ? slot_value(record) : nullptr;
}

[[gnu::noinline, gnu::cold]] void report_copied_slot(id* slot) {
  warn("the weak reference at %p was copied without objc_copyWeak", static_cast<void*>(slot));
}

// False if the slot no longer holds `old`, or if that must be dead and is not: since it was read,
// the record may have been reused for another object and stored in this very slot.
template <bool MustBeDead = false>
[[gnu::always_inline]] inline bool try_replace(id* slot, id old, id value) {
  WeakRecord* record = as_record(old);
  if (!record) return old == value || atomic_word::compare_and_swap(*slot, old, value);
  enum class Outcome { replaced, record_unused, copied_slot, changed };
  const Outcome outcome = with_record(*record, [&] {
    if (read_slot(slot) != old) return Outcome::changed;
    if (MustBeDead && record->object.load(std::memory_order_relaxed)) return Outcome::changed;
    // Release, paired with the acquire in read_slot().
    atomic_word::store_release(*slot, value);
    if (record->slot_count == 0) return Outcome::copied_slot;
    --record->slot_count;
    return record->is_unused() ? Outcome::record_unused : Outcome::replaced;
  });
  if (outcome == Outcome::record_unused) discard_record(*record);
  if (outcome == Outcome::copied_slot) report_copied_slot(slot);
  return outcome != Outcome::changed;
}

[[gnu::always_inline]] inline void replace_slot(id* slot, id value) {
  while (!try_replace(slot, read_slot(slot), value)) {
  }
}

// Retains an object that counts for itself. Its death waits until this returns.
id retain_by_message(WeakRecord& record, id object) {
  const ScopeExit finisher([&] {
    with_record(record, [&] { return record.current_loads() > 0 && --record.loads_in_progress; });
  });
  const std::uintptr_t flags = traits_of(isa_of(object));
  if (flags & class_flag::immortal) return object;
  const bool counted = flags & class_flag::counted;
  if (!counted && _objc_weak_load && !_objc_weak_load(object)) return nullptr;
  this_thread.retained_too_late = nullptr;
  id result = counted ? objc_retain_fast_np(object) : send<id, name_retain>(object);
  return this_thread.retained_too_late == object ? nullptr : result;
}

struct Load {
  enum { done, dead, retry, needs_message } next;
  id object = nullptr;
  Tag must_revoke = 0;
  Class cls = nullptr;
};

// With the record locked.
Load begin_load(WeakRecord& record) {
  id object = record.object.load(std::memory_order_relaxed);
  if (!object) return {Load::dead};
  if (record.marking == Marking::none) return {Load::done, object};
  Class cls = isa_of(object);
  if (record.marking == Marking::in_filter || !cls->has(class_flag::counted)) {
    ++record.current_loads();
    return {Load::needs_message, object};
  }
  const auto [retained, must_revoke] = attempt_retain(object);
  if (must_revoke) return {Load::retry, nullptr, must_revoke, cls};
  return {Load::done, retained ? object : nullptr};
}

[[gnu::noinline]] id load_slow(id* slot) {
  for (;;) {
    id value = read_slot(slot);
    WeakRecord* record = as_record(value);
    if (!record) return retain(value);
    const Load load = with_record(*record, [&] {
      return read_slot(slot) == value ? begin_load(*record) : Load{Load::retry};
    });
    if (load.next == Load::done) return load.object;
    // Lets go of the record, so that it can be reused.
    if (load.next == Load::dead && try_replace<true>(slot, value, nullptr)) return nullptr;
    if (load.next == Load::needs_message) return retain_by_message(*record, load.object);
    if (load.must_revoke) revoke(load.must_revoke, load.cls);
  }
}

// Runs `action` on the slot's value, with its record, if it has one, locked.
template <typename Action>
id with_slot(id* slot, Action action) {
  for (;;) {
    id value = read_slot(slot);
    WeakRecord* record = as_record(value);
    if (!record) return value;
    const bool done = with_record(*record, [&] {
      if (read_slot(slot) != value) return false;
      action(*record);
      return true;
    });
    if (done) return value;
  }
}

}  // namespace
}  // namespace baton

using namespace baton;

id objc_loadWeakRetained(id* location) {
  if (!location) [[unlikely]]
    return nullptr;
  id value = read_slot(location);
  if (!is_in_memory(value)) return value;
  WeakRecord* record = as_record(value);
  if (!record) [[unlikely]]
    return load_slow(location);
  id object = nullptr;
  const bool retained = try_as_owner([&](Tag tag) {
    // Only this thread biases a lock to itself, so no other has changed the slot since it was read.
    if (record->lock.load(std::memory_order_relaxed) != tag) return false;
    object = record->object.load(std::memory_order_relaxed);
    if (!object || record->marking != Marking::in_word ||
        !isa_of(object)->has(class_flag::fast_counted)) {
      return false;
    }
    const CountWord word = atomic_word::load_relaxed(count_word(object));
    if (!word.owner_can_retain(tag)) return false;
    atomic_word::store_relaxed(count_word(object), word.plus_one());
    return true;
  });
  if (retained) [[likely]]
    return object;
  return load_slow(location);
}

id objc_loadWeak(id* location) { return objc_autorelease(objc_loadWeakRetained(location)); }

id objc_storeWeak(id* location, id value) {
  if (!location) [[unlikely]]
    return nullptr;
  id reference = refer_to(value);
  replace_slot(location, reference);
  return reference ? value : nullptr;
}

id objc_initWeak(id* location, id value) {
  if (!location) [[unlikely]]
    return nullptr;
  id reference = refer_to(value);
  // Release, paired with the acquire in read_slot().
  atomic_word::store_release(*location, reference);
  return reference ? value : nullptr;
}

id objc_storeWeakOrNil(id* location, id value) { return objc_storeWeak(location, value); }

id objc_initWeakOrNil(id* location, id value) { return objc_initWeak(location, value); }

void objc_destroyWeak(id* location) {
  if (location) replace_slot(location, nullptr);
}

void objc_copyWeak(id* destination, id* source) {
  if (!destination) return;
  *destination =
      source ? with_slot(source, [](WeakRecord& record) { ++record.slot_count; }) : nullptr;
}

void objc_moveWeak(id* destination, id* source) {
  if (!destination) return;
  const auto vacate = [source](WeakRecord&) { atomic_word::store_relaxed(*source, nullptr); };
  id value = source ? with_slot(source, vacate) : nullptr;
  if (value && !as_record(value)) atomic_word::compare_and_swap(*source, value, nullptr);
  *destination = value;
}

BOOL objc_delete_weak_refs(id object) {
  const Marking marking = marking_for(object);
  if (marking == Marking::none) return NO;
  // Whether an object that counts for itself is dying is for its class to say.
  if (marking == Marking::in_word && !atomic_word::load_relaxed(count_word(object)).is_dying()) {
    return NO;
  }
  clear_weak_references(object);
  return YES;
}
