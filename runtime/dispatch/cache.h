// A cache from selectors' keys to values: an open-addressed table that is read without a lock.
//
// An entry belongs to one key for as long as its table exists; only its value and the state in the
// key's low bits change. A table that is outgrown is kept until its class goes, because a reader
// may still be in it; sizes double, so all the old ones together are smaller than the current one.
#pragma once

#include <span>

#include "abi/class.h"
#include "fast/probe.h"
#include "types/selectors.h"

namespace baton {

enum class EntryState : std::uintptr_t {
  live,         // The only state that a messenger matches.
  stale,        // There is no such method any more, or it is being changed.
  provisional,  // Valid, but only for a thread that need not wait for +initialize.
  checked,      // Valid, but each send must take the miss path.
};

inline constexpr std::uintptr_t entry_state_mask = 3;

constexpr EntryState state_in(std::uintptr_t entry_key) {
  return EntryState{entry_key & entry_state_mask};
}

struct Cached {
  EntryState state = EntryState::stale;
  const void* value = nullptr;
};

// fast::probe(), which knows these structures by their plain twins.
[[gnu::always_inline]] inline const CacheEntry* probe(const Cache& cache, std::uintptr_t key,
                                                      std::uintptr_t ignored,
                                                      std::uintptr_t& found) {
  return reinterpret_cast<const CacheEntry*>(
      fast::probe(reinterpret_cast<const layout::Cache&>(cache), key, ignored, found));
}

// The value of a live entry, or null.
[[gnu::always_inline]] inline const void* live_value(
    const Cache& cache, std::uintptr_t key, std::memory_order order = std::memory_order_acquire) {
  std::uintptr_t found = 0;
  const CacheEntry* entry = probe(cache, key, 0, found);
  if (found != key) [[unlikely]]
    return nullptr;
  // Paired with the release in fill().
  const void* value = entry->value.load(order);
  __builtin_assume(value);
  return value;
}

inline Cached cached_entry(const Cache& cache, std::uintptr_t key) {
  std::uintptr_t found = 0;
  const CacheEntry* entry = probe(cache, key, entry_state_mask, found);
  // Acquire, paired with the release in fill().
  return found ? Cached{state_in(found), entry->value.load(std::memory_order_acquire)} : Cached{};
}

// What tables of more than 128 entries have taken from the heap. Locks: classes.
inline constinit std::size_t bytes_of_large_caches = 0;

// One cache of a class, for changing. Locks: classes.
struct CacheWriter {
  Class cls;
  Cache& cache;
  std::uint32_t& used;

  // Null if the key has none.
  CacheEntry* find(std::uintptr_t key) const;
  // An entry that is the key's once it is filled.
  CacheEntry& make_room(std::uintptr_t key) const;
  // The same, but null if the table must first grow, into zeroed memory of next_size() bytes.
  CacheEntry* try_to_make_room(std::uintptr_t key) const;
  std::size_t next_size() const;
  void grow_into(void* memory) const;
  std::span<CacheEntry> entries() const;

  // A stale entry keeps its value.
  static void fill(CacheEntry& entry, std::uintptr_t key, Cached content);
};

}  // namespace baton
