#include "dispatch/cache.h"

#include <algorithm>

#include "classes/class_state.h"
#include "support/locks.h"

namespace baton {
namespace {

constexpr std::size_t least_capacity = 8;
constexpr std::size_t largest_small_capacity = 128;

CacheEntry& place_for(const Cache& cache, std::uintptr_t key, std::uintptr_t& found) {
  return *const_cast<CacheEntry*>(probe(cache, key, entry_state_mask, found));
}

bool is_in_use(const CacheEntry& entry) { return entry.key.load(std::memory_order_relaxed) != 0; }

[[gnu::noinline]] void grow(const CacheWriter& writer) {
  const std::size_t size = writer.next_size();
  if (writer.entries().size() >= largest_small_capacity) bytes_of_large_caches += size;
  // A class's first message mostly makes an instance, so one allocation serves for both first
  // caches. It is the plain class's, which is freed second and reads its cache as it goes.
  Class plain = writer.cls->state->plain_class;
  const CacheWriter partner{plain, plain->sends, plain->state->sends_used};
  const bool serves_both = writer.cls->is_meta() && &writer.cache == &writer.cls->sends &&
                           writer.entries().empty() && partner.entries().empty();
  auto* memory =
      static_cast<char*>(serves_both ? own_memory(plain, 2 * size) : own_memory(writer.cls, size));
  writer.grow_into(memory);
  if (serves_both) partner.grow_into(memory + size);
}

}  // namespace

std::size_t CacheWriter::next_size() const {
  return (std::max(2 * entries().size(), least_capacity) + 1) * sizeof(CacheEntry);
}

void CacheWriter::grow_into(void* memory) const {
  const std::size_t capacity = next_size() / sizeof(CacheEntry) - 1;
  auto* fresh = static_cast<CacheEntry*>(memory);
  fresh[capacity].key.store(BATON_WRAP_KEY, std::memory_order_relaxed);
  fresh[capacity].value.store(fresh, std::memory_order_relaxed);
  const Cache bigger{fresh, (capacity - 1) * sizeof(CacheEntry)};
  for (const CacheEntry& entry : entries()) {
    if (!is_in_use(entry)) continue;
    std::uintptr_t found = 0;
    const std::uintptr_t key = entry.key.load(std::memory_order_relaxed);
    CacheEntry& place = place_for(bigger, key & ~entry_state_mask, found);
    BATON_ASSERT(found == 0);
    place.value.store(entry.value.load(std::memory_order_relaxed), std::memory_order_relaxed);
    place.key.store(key, std::memory_order_relaxed);
  }
  // Releases, paired with the acquires in probe() and in the messengers.
  cache.entries.store(fresh, std::memory_order_release);
  cache.mask.store(bigger.mask.load(std::memory_order_relaxed), std::memory_order_release);
  BATON_ASSERT(std::ranges::count_if(entries(), is_in_use) == std::ptrdiff_t(used));
}

std::span<CacheEntry> CacheWriter::entries() const {
  const std::uintptr_t mask = cache.mask.load(std::memory_order_relaxed);
  return {const_cast<CacheEntry*>(cache.entries.load(std::memory_order_relaxed)),
          mask ? mask / sizeof(CacheEntry) + 1 : 0};
}

CacheEntry* CacheWriter::find(std::uintptr_t key) const {
  BATON_ASSERT_HELD(locks.classes);
  std::uintptr_t found = 0;
  CacheEntry& entry = place_for(cache, key, found);
  return found ? &entry : nullptr;
}

CacheEntry* CacheWriter::try_to_make_room(std::uintptr_t key) const {
  BATON_ASSERT_HELD(locks.classes);
  std::uintptr_t found = 0;
  CacheEntry& entry = place_for(cache, key, found);
  if (found) return &entry;
  // A collision costs a mispredicted branch at each send, so it is put up with only while the
  // table is under three eighths full. Without one, it may fill to three quarters.
  const std::span<CacheEntry> all = entries();
  const std::uintptr_t home = fast::hash_of(key) & cache.mask.load(std::memory_order_relaxed);
  const bool collides = &entry != all.data() + home / sizeof(CacheEntry);
  if (8 * std::size_t{used} >= (collides ? 3 : 6) * all.size()) return nullptr;
  ++used;
  return &entry;
}

CacheEntry& CacheWriter::make_room(std::uintptr_t key) const {
  for (;; grow(*this)) {
    if (CacheEntry* entry = try_to_make_room(key)) return *entry;
  }
}

void CacheWriter::fill(CacheEntry& entry, std::uintptr_t key, Cached content) {
  BATON_ASSERT((key & entry_state_mask) == 0 &&
               (content.value || content.state == EntryState::stale));
  // A reader that has matched the key may be about to load the value, so this too is a release,
  // paired with that load.
  if (content.value) entry.value.store(content.value, std::memory_order_release);
  // Release, paired with the acquires in probe() and in the messengers.
  entry.key.store(key | std::uintptr_t(content.state), std::memory_order_release);
}

}  // namespace baton
