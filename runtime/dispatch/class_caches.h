// What a class caches about its methods. Sends have a cache to themselves, so nothing that is asked
// about a class slows them. A change of methods rewrites entries in place: what is cached stays so.
//
// Nothing here waits for the lock. If that is taken, the answer is found without it and not cached.
#pragma once

#include <objc/slot.h>

#include "abi/messengers.h"
#include "classes/methods.h"
#include "dispatch/cache_sharing.h"
#include "dispatch/name_set.h"
#include "dispatch/widening.h"

namespace baton {

// In the cache of methods, marks the key of an entry that holds an objc_slot rather than a Method.
// Without messengers each send needs a slot, so those are what the cache of sends holds instead.
inline constexpr std::uintptr_t slot_entry_bit = has_messengers ? 4 : 0;
static_assert(slot_entry_bit < sizeof(CacheEntry) && !(slot_entry_bit & entry_state_mask));

inline const Cache& cache_of_slots(Class cls) {
  return has_messengers ? cls->state->methods : cls->sends;
}

// The class's own entry for a slot, or else its lender's.
inline Cached cached_slot_entry(Class cls, std::uintptr_t key) {
  const Cached own = cached_entry(cache_of_slots(cls), key | slot_entry_bit);
  Class lender = own.value ? nullptr : lender_for(cls, key);
  return lender ? cached_entry(cache_of_slots(lender), key | slot_entry_bit) : own;
}

inline objc_slot* as_old_slot(const void* value) {
  return static_cast<objc_slot*>(const_cast<void*>(value));
}

// For a value in the cache of sends.
inline IMP code_in(const void* value) {
  // Acquire, paired with the release in renew_slot().
  return has_messengers ? reinterpret_cast<IMP>(const_cast<void*>(value))
                        : atomic_word::load_acquire(as_old_slot(value)->method);
}

// What a messenger would jump to, or null.
[[gnu::always_inline]] inline IMP cached_code(Class cls, std::uintptr_t key) {
  // A slot's address orders the load of its code.
  constexpr bool acquires = has_messengers || acquires_are_cheap;
  const void* value =
      live_value(cls->sends, key, acquires ? std::memory_order_acquire : std::memory_order_relaxed);
  return value ? code_in(value) : nullptr;
}

// What a send is to run. Locks: classes, for Fit::widened.
inline IMP code_for_send(const FoundMethod& found) {
  return found.fit == Fit::widened ? widened_code(found.method) : implementation_of(found.method);
}

bool has_method_named_slow(Class cls, NameId name);
inline bool has_method_named(Class cls, NameId name) {
  const NameSet* names = settled_name_set_of(cls);
  return names ? names->contains(name) : has_method_named_slow(cls, name);
}

inline bool may_have_method(Class cls, NameId name) {
  const NameSet* names = settled_name_set_of(cls);
  return !names || names->contains(name);
}

// Each of these searches the method lists, and caches what it finds for one purpose.
FoundMethod find_and_cache_send(Class cls, std::uintptr_t key);
Method find_and_cache_method(Class cls, std::uintptr_t key);
// Null if there is no such method, or it could not be cached.
objc_slot* find_and_cache_slot(Class cls, std::uintptr_t key);

// The method that introspection gives, or null.
[[gnu::always_inline]] inline Method method_for(Class cls, std::uintptr_t key) {
  const void* cached = live_value(state_of(cls).methods, key);
  // A race checker must see that the method was made before it is used.
  announce_acquire(&locks.classes);
  if (cached) return static_cast<Method>(const_cast<void*>(cached));
  return may_have_method(cls, selector_key::name(key)) ? find_and_cache_method(cls, key) : nullptr;
}

}  // namespace baton
