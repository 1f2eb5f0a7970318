#include "lifetime/address_map.h"

#include <algorithm>
#include <utility>

#include "support/memory.h"

namespace baton {

// Locks: weak[stripe].
struct AddressMap::Stripe {
  Leaf* used;
  Leaf* unused;
  std::size_t leaves_before_sweep;
  Arena arena;
};

constinit AddressMap::Stripe AddressMap::stripes_[stripe_count]{};

// Other stripes share the nodes above the leaves, so those are put in by compare-and-swap.
AddressMap::Region& AddressMap::make_region(std::uintptr_t number) {
  std::atomic<Region*>& chain = chain_for(number);
  // Acquires and a release, paired with each other and with the acquire in find().
  for (Region* first = chain.load(std::memory_order_acquire);;) {
    for (Region* region = first; region; region = region->next) {
      if (region->number == number) return *region;
    }
    Region* fresh = allocate_array<Region>(1);
    fresh->number = number;
    fresh->next = first;
    if (chain.compare_exchange_strong(first, fresh, std::memory_order_acq_rel)) return *fresh;
    std::free(fresh);
  }
}

// Empty leaves are looked for each time that those in use have doubled.
AddressMap::Leaf* AddressMap::take_leaf(Stripe& stripe) {
  if (stripe.leaves_before_sweep-- == 0) {
    stripe.leaves_before_sweep = 4;
    const auto is_empty = [](const Entry& entry) { return !entry.load(std::memory_order_relaxed); };
    for (Leaf** link = &stripe.used; *link;) {
      Leaf* leaf = *link;
      if (std::ranges::all_of(leaf->entries, is_empty)) {
        leaf->home->store(nullptr, std::memory_order_relaxed);
        *link = std::exchange(leaf->next, std::exchange(stripe.unused, leaf));
      } else {
        link = &leaf->next;
        ++stripe.leaves_before_sweep;
      }
    }
  }
  Leaf* leaf = stripe.unused
                   ? std::exchange(stripe.unused, stripe.unused->next)
                   : static_cast<Leaf*>(stripe.arena.allocate(sizeof(Leaf), alignof(Leaf)));
  leaf->next = std::exchange(stripe.used, leaf);
  return leaf;
}

AddressMap::Entry& AddressMap::make(const void* address) {
  BATON_ASSERT_HELD(lock_for(address));
  if (Entry* entry = find(address)) return *entry;
  const Key key(address);
  std::atomic<Branch*>& place = make_region(key.region).branches[key.branch];
  // Acquires and a release, paired with each other and with the acquire in find().
  Branch* branch = place.load(std::memory_order_acquire);
  if (!branch) {
    Branch* fresh = allocate_array<Branch>(1);
    place.compare_exchange_strong(branch, fresh, std::memory_order_acq_rel)
        ? static_cast<void>(branch = fresh)
        : std::free(fresh);
  }
  Leaf* leaf = take_leaf(stripes_[stripe_for(address)]);
  leaf->home = &branch->leaves[key.leaf];
  // Release, paired with the acquire in find().
  leaf->home->store(leaf, std::memory_order_release);
  return leaf->entries[key.entry];
}

}  // namespace baton
