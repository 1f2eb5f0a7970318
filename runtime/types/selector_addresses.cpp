#include "types/selector_addresses.h"

#include "support/locks.h"
#include "support/memory.h"

namespace baton {
namespace {

struct Places {
  std::uintptr_t first;
  std::size_t size;
  std::size_t stride;
  const Places* older;
};

constinit std::atomic<const Places*> newest_places{nullptr};

// Turns most other pointers away without a search. Relaxed: a selector is used after it is added.
constexpr std::uintptr_t granule = 1024;
constinit std::atomic<bool> may_hold_selector[8192];

std::atomic<bool>& filter_for(std::uintptr_t address) {
  return may_hold_selector[address / granule % std::size(may_hold_selector)];
}

bool is_place(std::uintptr_t address) {
  if (!filter_for(address).load(std::memory_order_relaxed)) return false;
  // Acquire, paired with the release in add_selector_places().
  const Places* places = newest_places.load(std::memory_order_acquire);
  while (places && address - places->first >= places->size) places = places->older;
  return places && (address - places->first) % places->stride == 0;
}

}  // namespace

void add_selector_places(const void* first, std::size_t count, std::size_t stride) {
  BATON_ASSERT_HELD(locks.selectors);
  const auto start = reinterpret_cast<std::uintptr_t>(first);
  const std::size_t size = count * stride;
  for (std::uintptr_t address = start & -granule; address < start + size; address += granule)
    filter_for(address).store(true, std::memory_order_relaxed);
  // Release, paired with the acquire in is_place().
  newest_places.store(
      create<Places>(start, size, stride, newest_places.load(std::memory_order_relaxed)),
      std::memory_order_release);
}

NameId name_at_address(const void* pointer) {
  if (!is_place(reinterpret_cast<std::uintptr_t>(pointer))) return 0;
  return selector_key::name(static_cast<const objc_selector*>(pointer)->key);
}

}  // namespace baton

BOOL sel_isMapped(SEL selector) { return baton::name_at_address(selector) != 0; }
