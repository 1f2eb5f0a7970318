#include "dispatch/cache.h"

#include <span>

#include "classes/class_state.h"
#include "support/seams.h"

namespace baton {
namespace {

constexpr std::size_t least_capacity = 8;
// Entries past the last home position, the final one of which stays empty.
constexpr std::size_t overflow = 3;

struct Table {
  CacheEntry* entries;
  std::size_t capacity;  // 0 for the shared empty cache.

  static Table of(Class cls) {
    const std::uintptr_t mask = cls->cache_mask.load(std::memory_order_relaxed);
    return {const_cast<CacheEntry*>(cls->cache_entries.load(std::memory_order_relaxed)),
            mask ? mask / sizeof(CacheEntry) + 1 : 0};
  }

  std::span<CacheEntry> usable() const { return {entries, capacity ? capacity + overflow - 1 : 0}; }

  CacheEntry* home(std::uintptr_t key) const {
    return entries + (selector_key::name(key) & (capacity - 1));
  }

  // The key's own entry, else the empty one where it would go, else null.
  CacheEntry* place_for(std::uintptr_t key) const {
    if (capacity == 0) return nullptr;
    for (CacheEntry* entry = home(key); entry != entries + usable().size(); ++entry) {
      const std::uintptr_t found = entry->key.load(std::memory_order_relaxed);
      if (found == 0 || (found & ~entry_state_mask) == key) return entry;
    }
    return nullptr;
  }
};

bool copy_entries(Table from, Table to, std::uint32_t& copied) {
  copied = 0;
  for (const CacheEntry& entry : from.usable()) {
    const std::uintptr_t key = entry.key.load(std::memory_order_relaxed);
    if (key == 0 || state_in(key) == EntryState::stale) continue;
    CacheEntry* place = to.place_for(key & ~entry_state_mask);
    if (!place) return false;
    place->imp.store(entry.imp.load(std::memory_order_relaxed), std::memory_order_relaxed);
    place->key.store(key, std::memory_order_relaxed);
    ++copied;
  }
  return true;
}

void grow(Class cls) {
  const Table old = Table::of(cls);
  for (std::size_t capacity = std::max(2 * old.capacity, least_capacity);; capacity *= 2) {
    void* memory = own_memory(cls, (capacity + overflow) * sizeof(CacheEntry));
    const Table bigger{static_cast<CacheEntry*>(memory), capacity};
    if (copy_entries(old, bigger, cls->state->cache_used)) {
      // Releases, paired with the acquires in first_probe() and in the messengers.
      cls->cache_entries.store(bigger.entries, std::memory_order_release);
      cls->cache_mask.store((capacity - 1) * sizeof(CacheEntry), std::memory_order_release);
      return;
    }
    disown_memory(cls, memory);
  }
}

// Relaxed: a send that is not ordered after the change may still run the old method.
void make_stale(CacheEntry& entry) {
  const std::uintptr_t key = entry.key.load(std::memory_order_relaxed);
  if (key == 0) return;
  entry.key.store((key & ~entry_state_mask) | std::uintptr_t(EntryState::stale),
                  std::memory_order_relaxed);
}

}  // namespace

void cache_method(Class cls, std::uintptr_t key, EntryState state, IMP imp) {
  for (;; grow(cls)) {
    const Table table = Table::of(cls);
    CacheEntry* entry = table.place_for(key);
    if (!entry) continue;
    if (entry->key.load(std::memory_order_relaxed) == 0) {
      // A table may fill up as long as nothing collides.
      if (entry != table.home(key) && 2 * std::size_t{cls->state->cache_used} >= table.capacity) {
        continue;
      }
      ++cls->state->cache_used;
    }
    // A reader that matched the key before it went stale may be about to load the IMP, so this too
    // is a release, paired with that load.
    if (imp) entry->imp.store(imp, std::memory_order_release);
    // Release, paired with the acquires in probe_cache() and in the messengers.
    entry->key.store(key | std::uintptr_t(state), std::memory_order_release);
    return;
  }
}

void forget_cached_name(Class cls, NameId name) {
  const Table table = Table::of(cls);
  if (table.capacity == 0) return;
  for (CacheEntry* entry = table.home(selector_key::make(name));; ++entry) {
    const std::uintptr_t key = entry->key.load(std::memory_order_relaxed);
    if (key == 0) return;
    if (selector_key::name(key) == name) make_stale(*entry);
  }
}

void forget_cached_methods(Class cls) {
  for (CacheEntry& entry : Table::of(cls).usable()) make_stale(entry);
}

}  // namespace baton
