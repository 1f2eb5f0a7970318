// The operations on weak variables. docs/counting.md has the protocol.
#include <objc/hooks.h>
#include <objc/objc-arc.h>

#include <utility>

#include "classes/class_state.h"
#include "dispatch/lookup.h"
#include "lifetime/foreign_blocks.h"
#include "lifetime/spared.h"
#include "lifetime/uncounted.h"
#include "lifetime/weak_table.h"
#include "support/report.h"
#include "support/watch.h"

namespace baton {
namespace {

// Acquire, paired with the releases that store records in variables: the record's fields are set.
id read(id* variable) { return atomic_word::load_acquire(*variable); }

id value_for(WeakRecord* record) { return reinterpret_cast<id>(record); }

// Such an object stands in a variable for itself. A class made at run time may be disposed of.
bool never_dies(id object) {
  Class isa = isa_of(object);
  if (!is_permanent(object) || is_foreign_block(object)) return false;
  return !isa->is_meta() || isa->state->origin == Origin::compiled;
}

[[gnu::noinline]] id refer_to_slow(id object) {
  return never_dies(object) ? object : value_for(retain_new_record(object));
}

// For a record that turns out to be another's. If its owner was in doubt, the count may be gone.
void undo_retain(WeakRecord& record) {
  if (!may_be_spared(record.counted())) release_record(record);
}

// What to put in one more variable that is to refer to `object`; nil if that is dying. `record` is
// what find_record() gave.
[[gnu::always_inline]] inline id refer_to(id object, WeakRecord* record) {
  if (!record || !retain_record(*record)) [[unlikely]]
    return refer_to_slow(object);
  if (record->object.load(std::memory_order_relaxed) == object) [[likely]]
    return value_for(record);
  undo_retain(*record);
  return nullptr;
}

enum class IfRefused : bool { warn, keep_quiet };

[[gnu::noinline]] id refer_if_allowed(id object, IfRefused policy) {
  if (send<BOOL, name_allows_weak_reference>(object)) return refer_to(object, find_record(object));
  if (policy == IfRefused::warn) {
    warn("%p, of class %s, allows no weak reference to it; nil is stored",
         static_cast<void*>(object), object_getClassName(object));
  }
  return nullptr;
}

[[gnu::noinline, gnu::cold]] void report_copied(id* variable) {
  warn("the weak reference at %p was copied without objc_copyWeak", static_cast<void*>(variable));
}

// For what has just been taken out of the variable.
[[gnu::always_inline]] inline void let_go(id* variable, id old) {
  WeakRecord* record = as_record(old);
  if (record && !release_record(*record)) [[unlikely]]
    report_copied(variable);
}

// Paired with the readings of `pins`: the later of two sides sees what the other did first.
class [[nodiscard]] Pin {
 public:
  explicit Pin(WeakRecord& record) : record_(record) { record.pins.fetch_add(1); }
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;
  ~Pin() { record_.pins.fetch_sub(1); }

 private:
  WeakRecord& record_;
};

// Whether `retain` took a count. It may load weak variables of its own.
template <typename Retain>
bool retains_in_time(id object, Retain retain) {
  id outer = std::exchange(this_thread.retained_too_late, nullptr);
  const bool is_willing = retain();
  return std::exchange(this_thread.retained_too_late, outer) != object && is_willing;
}

id retain_if_willing(id object) {
  const auto ask = [object] { return send<BOOL, name_retain_weak_reference>(object); };
  return retains_in_time(object, ask) ? object : nullptr;
}

// Retains an object that counts for itself, or that someone else frees. Its death waits for this.
id retain_while_death_waits(WeakRecord& record) {
  const RecordCaller caller(record);
  id object = record.object.load();
  if (!object) return nullptr;
  if (is_foreign_block(object)) return try_retain_foreign_block(object) ? object : nullptr;
  if (is_uncounted(object)) return retain(object);
  if (isa_of(object)->has(class_flag::vets_weak_loads)) return retain_if_willing(object);
  const bool counted = isa_of(object)->has(class_flag::counted);
  if (!counted && _objc_weak_load && !_objc_weak_load(object)) return nullptr;
  id result = nullptr;
  const auto retain = [&] {
    return result = counted ? objc_retain_fast_np(object) : send<id, name_retain>(object);
  };
  return retains_in_time(object, retain) ? result : nullptr;
}

// The record is pinned, and `object` was read from it since.
id retain_referent(WeakRecord& record, id object) {
  if (!record.is_runtimes_own) return retain_while_death_waits(record);
  // Until this has succeeded, all of the object but its word may be gone.
  if (!retain_word(object, nullptr)) return nullptr;
  if (options.history_classes) watch_count(object, CountEvent::retain);
  if (isa_of(object)->has(class_flag::counted) && !isa_of(object)->has(class_flag::vets_weak_loads))
      [[likely]]
    return object;
  // It may have been given a -retain since the record was made.
  id result = retain_while_death_waits(record);
  objc_release_fast_np(object);
  return result;
}

[[gnu::noinline]] id load_slow(id* variable) {
  for (;;) {
    id value = read(variable);
    WeakRecord* record = as_record(value);
    if (!record) return retain(value);
    {
      const Pin pin(*record);
      if (atomic_word::load_ordered(*variable) != value) continue;
      announce_acquire(record);
      id object = record->object.load();
      const bool is_unused = atomic_word::load_relaxed(record->references).is_dying();
      if (object && !is_unused) {
        id result = retain_referent(*record, object);
        // The object may have died only after another took its place in the variable.
        if (result || atomic_word::load_ordered(*variable) == value) return result;
        continue;
      }
      // Lets go of the record, so that it can be reused.
      if (!atomic_word::compare_and_swap(*variable, value, nullptr)) continue;
    }
    let_go(variable, value);
    return nullptr;
  }
}

// True only of a variable that was copied as bytes: any other keeps its record in use.
[[gnu::noinline, gnu::cold]] bool holds_unused_record(id* variable, WeakRecord& record) {
  const Pin pin(record);
  return atomic_word::load_ordered(*variable) == value_for(&record) &&
         // Acquire, paired with the last release of the record, which follows the variable's
         // change.
         atomic_word::load_acquire(record.references).is_dying() &&
         atomic_word::load_ordered(*variable) == value_for(&record);
}

bool is_vetted(id object) { return isa_of(object)->has(class_flag::vets_weak_stores); }

// A race checker must see that a load comes after the store.
[[gnu::always_inline]] inline id announced(id reference) {
  if (is_in_memory(reference)) announce_release(reference);
  return reference;
}

[[gnu::always_inline]] inline id reference_for(id value, IfRefused policy) {
  if (!is_in_memory(value)) return value;
  return announced(is_vetted(value) ? refer_if_allowed(value, policy)
                                    : refer_to(value, find_record(value)));
}

// A store leaves for each of its unusual cases by a jump, which keeps it without a stack frame.

[[gnu::noinline]] id let_go_and_return(id* variable, WeakRecord& old, id result) {
  if (!release_record_slow(old)) report_copied(variable);
  return opaque(result);
}

[[gnu::always_inline]] inline id replace(id* variable, id reference, id value) {
  id result = reference ? value : nullptr;
  // Paired with the check that follows the pinning in load_slow(), and with read().
  WeakRecord* old = as_record(atomic_word::exchange(*variable, reference));
  if (!old || owner_release(old->references)) [[likely]]
    return result;
  return let_go_and_return(variable, *old, result);
}

[[gnu::noinline]] id store_vetted(id* variable, id object, IfRefused policy) {
  return replace(variable, announced(refer_if_allowed(object, policy)), object);
}

[[gnu::noinline]] id store_as_stranger(id* variable, id object, WeakRecord* record) {
  return replace(variable, announced(refer_to(object, record)), object);
}

[[gnu::noinline, gnu::cold]] id store_too_late(id* variable, WeakRecord& retained) {
  release_record(retained);
  return opaque(replace(variable, nullptr, nullptr));
}

[[gnu::always_inline]] inline id store_weak(id* location, id value, IfRefused policy) {
  if (!location) [[unlikely]]
    return nullptr;
  if (!is_in_memory(value)) return replace(location, value, value);
  if (is_vetted(value)) [[unlikely]]
    return store_vetted(location, value, policy);
  WeakRecord* record = find_record(value);
  if (!record || options.checkers.races || !owner_retain(record->references)) [[unlikely]]
    return store_as_stranger(location, value, record);
  if (record->object.load(std::memory_order_relaxed) != value) [[unlikely]]
    return store_too_late(location, *record);
  return replace(location, value_for(record), value);
}

[[gnu::always_inline]] inline id init_weak(id* location, id value, IfRefused policy) {
  if (!location) [[unlikely]]
    return nullptr;
  id reference = reference_for(value, policy);
  // Release, paired with the acquire in read().
  atomic_word::store_release(*location, reference);
  return reference ? value : nullptr;
}

// Whether the object is dying is asked afterwards.
BOOL allow_weak_reference(id, SEL) { return YES; }

BOOL retain_weak_reference(id object, SEL) {
  if (!isa_of(object)->has(class_flag::counted) && _objc_weak_load && !_objc_weak_load(object))
    return NO;
  return (isa_of(object)->has(class_flag::counted) ? objc_retain_fast_np(object)
                                                   : retain(object)) != nullptr;
}

}  // namespace

void (*default_weak_method(NameId name))() {
  if (name != name_allows_weak_reference && name != name_retain_weak_reference) return nullptr;
  return reinterpret_cast<void (*)()>(name == name_allows_weak_reference ? allow_weak_reference
                                                                         : retain_weak_reference);
}

}  // namespace baton

using namespace baton;

id objc_loadWeakRetained(id* location) { return fast::load_weak<load_slow>(location); }

id objc_loadWeak(id* location) { return objc_autorelease(objc_loadWeakRetained(location)); }

id objc_storeWeak(id* location, id value) { return store_weak(location, value, IfRefused::warn); }

id objc_initWeak(id* location, id value) { return init_weak(location, value, IfRefused::warn); }

id objc_storeWeakOrNil(id* location, id value) {
  return store_weak(location, value, IfRefused::keep_quiet);
}

id objc_initWeakOrNil(id* location, id value) {
  return init_weak(location, value, IfRefused::keep_quiet);
}

// Nobody else may be using a variable that is destroyed.
void objc_destroyWeak(id* location) {
  if (!location) return;
  id old = read(location);
  atomic_word::store_relaxed(*location, nullptr);
  let_go(location, old);
}

void objc_copyWeak(id* destination, id* source) {
  if (!destination) return;
  for (;;) {
    id value = source ? read(source) : nullptr;
    WeakRecord* record = as_record(value);
    const bool retained = record && retain_record(*record);
    // If the source has changed, the record may be another object's by now.
    if (!record || (retained && read(source) == value)) {
      *destination = value;
      return;
    }
    if (retained) {
      undo_retain(*record);
    } else if (holds_unused_record(source, *record)) {
      *destination = nullptr;
      return;
    }
  }
}

void objc_moveWeak(id* destination, id* source) {
  if (destination) *destination = source ? atomic_word::exchange(*source, nullptr) : nullptr;
}

BOOL objc_delete_weak_refs(id object) {
  const Marking marking = marking_for(object);
  if (marking == Marking::none) return NO;
  if (marking == Marking::in_filter) {
    // Whether an object that counts for itself is dying is for its class to say.
    clear_weak_references(object);
    return YES;
  }
  const CountWord word = atomic_word::load_relaxed(count_word(object));
  if (word.is_dying()) clear_weak_references(object, word);
  return word.is_dying();
}
