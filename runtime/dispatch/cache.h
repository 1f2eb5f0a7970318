// The method cache of a class: an open-addressed table that is read without a lock.
//
// An entry belongs to one selector for as long as its table exists; only the state in the key's low
// bits changes. Probing never wraps, and ends at a last entry that stays empty. A table that is
// outgrown is kept until its class goes, because a reader may still be in it; sizes double, so all
// the old ones together are smaller than the current one.
#pragma once

#include "abi/class.h"
#include "types/selectors.h"

namespace baton {

enum class EntryState : std::uintptr_t {
  live,     // The only state that a messenger matches.
  stale,    // The methods have changed since.
  absent,   // There is no method of this name.
  checked,  // Valid, but each send must take the miss path.
};

inline constexpr std::uintptr_t entry_state_mask = 3;

// Added to a selector's key for an entry that holds its Method, for introspection, instead of code.
inline constexpr std::uintptr_t method_entry_bit = 4;
static_assert(method_entry_bit < sizeof(CacheEntry));

constexpr EntryState state_in(std::uintptr_t entry_key) {
  return EntryState{entry_key & entry_state_mask};
}

inline const CacheEntry* first_probe(Class cls, std::uintptr_t key) {
  // Acquire, paired with the release in grow(): the table is at least as big as this mask says.
  const std::uintptr_t mask = cls->cache_mask.load(std::memory_order_acquire);
  // Acquire, paired with the release in grow(): its entries are filled in.
  const auto* entries = cls->cache_entries.load(std::memory_order_acquire);
  return reinterpret_cast<const CacheEntry*>(reinterpret_cast<const char*>(entries) + (key & mask));
}

struct Cached {
  EntryState state;
  IMP imp;
};

// The first entry whose key satisfies `matches`; stale if there is none.
template <typename Matches>
[[gnu::always_inline]] inline Cached probe_cache(Class cls, std::uintptr_t key, Matches matches) {
  for (const CacheEntry* entry = first_probe(cls, key);; ++entry) {
    // Acquire, paired with the release in cache_method(): the IMP and +initialize's writes.
    const std::uintptr_t found = entry->key.load(std::memory_order_acquire);
    if (matches(found)) [[likely]]
      return {state_in(found), entry->imp.load(std::memory_order_acquire)};
    if (found == 0) return {EntryState::stale, nullptr};
  }
}

// What a messenger would jump to, or null.
[[gnu::always_inline]] inline IMP cached_method(Class cls, std::uintptr_t key) {
  return probe_cache(cls, key, [key](std::uintptr_t found) { return found == key; }).imp;
}

inline Cached cached_entry(Class cls, std::uintptr_t key) {
  return probe_cache(cls, key,
                     [key](std::uintptr_t found) { return (found & ~entry_state_mask) == key; });
}

// Locks: classes.
void cache_method(Class cls, std::uintptr_t key, EntryState state, IMP imp);

}  // namespace baton
