// The search of a method cache in C++. dispatch/cache.h explains the caches.
#pragma once

#include "../dependent_loads.h"
#include "abi/fast_layout.h"
#include "abi/offsets.h"
#include "fast/words.h"

namespace baton::fast {

static_assert(offsetof(layout::Class, cache.entries) == BATON_CLASS_CACHE_ENTRIES &&
              offsetof(layout::Class, cache.mask) == BATON_CLASS_CACHE_MASK &&
              offsetof(layout::CacheEntry, key) == BATON_ENTRY_KEY &&
              offsetof(layout::CacheEntry, code) == BATON_ENTRY_IMP &&
              layout::wrap_key == BATON_WRAP_KEY &&
              layout::small_object_bits == BATON_SMALL_OBJECT_MASK);

// Orders only those later loads whose address comes from the value, directly or through after().
template <typename Value>
BATON_FAST Value load_leading(const Value& place) {
  return acquires_are_cheap ? load_acquire(place) : load_relaxed(place);
}

// Masked, this is a byte offset into a table. With 32 bits a key has no room for it.
BATON_FAST layout::Word hash_of(layout::Word key) {
  if constexpr (sizeof key == 8) return key;
  return __builtin_bswap32(static_cast<std::uint32_t>(key) * BATON_KEY_MULTIPLIER);
}

BATON_FAST const layout::CacheEntry* first_entry(const layout::Cache& cache, layout::Word key) {
  // Paired with the releases in grow_into(): the table is filled in, and as big as the mask.
  const layout::Word mask = load_leading(cache.mask);
  const auto* entries = reinterpret_cast<const char*>(load_leading(after(mask, &cache)->entries));
  return reinterpret_cast<const layout::CacheEntry*>(entries + (hash_of(key) & mask));
}

// The entry whose key, less the bits in `ignored`, is `key`; or the empty one where that would go.
// Its key is left in `found`.
BATON_FAST const layout::CacheEntry* probe(const layout::Cache& cache, layout::Word key,
                                           layout::Word ignored, layout::Word& found) {
  for (const layout::CacheEntry* entry = first_entry(cache, key);;) {
    // Paired with the release in fill(): the value and, once the caller has followed this with an
    // acquire, what +initialize wrote.
    found = load_leading(entry->key);
    const layout::CacheEntry* const match = after(found, entry);
    if ((found & ~ignored) == key) [[likely]]
      return match;
    if (found == 0) return entry;
    entry = found == layout::wrap_key
                ? reinterpret_cast<const layout::CacheEntry*>(load_relaxed(entry->code))
                : entry + 1;
  }
}

}  // namespace baton::fast
