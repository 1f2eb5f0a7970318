// From an object's address to its weak record: a tree over the bits of the address, so that
// neighbours in memory are neighbours here.
//
// Finding and removing take no lock. For that, a leaf that has become empty is reused but never
// freed, and a stale reader may find another object's record.
#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "support/locks.h"

namespace baton {

struct WeakRecord;

class AddressMap {
 public:
  using Entry = std::atomic<WeakRecord*>;

  // Null if there is none. One that holds a record stays in place until it is cleared.
  [[gnu::always_inline]] static Entry* find(const void* address) {
    const Key key(address);
    // Acquires, paired with the releases in make().
    const Region* region = chain_for(key.region).load(std::memory_order_acquire);
    while (region && region->number != key.region) [[unlikely]]
      region = region->next;
    const Branch* branch =
        region ? region->branches[key.branch].load(std::memory_order_acquire) : nullptr;
    Leaf* leaf = branch ? branch->leaves[key.leaf].load(std::memory_order_acquire) : nullptr;
    return leaf ? &leaf->entries[key.entry] : nullptr;
  }

  static Lock& lock_for(const void* address) { return locks.weak[stripe_for(address)]; }
  // The caller holds lock_for(address), and fills the entry before it lets go.
  static Entry& make(const void* address);

 private:
  static constexpr std::size_t leaf_size = 8;
  static constexpr std::size_t node_size = 2048;
  // Objects with count words lie at least this far apart, and all at the same place within it.
  static constexpr std::size_t spacing = 2 * sizeof(void*);

  struct Key {
    std::size_t entry, leaf, branch;
    std::uintptr_t region;

    explicit Key(const void* address) {
      const auto bits = reinterpret_cast<std::uintptr_t>(address);
      entry = bits / spacing % leaf_size;
      leaf = bits / spacing / leaf_size % node_size;
      branch = bits / spacing / leaf_size / node_size % node_size;
      region = bits / spacing / leaf_size / node_size / node_size * spacing + bits % spacing;
    }
  };

  struct Leaf {
    Entry entries[leaf_size];
    std::atomic<Leaf*>* home;
    Leaf* next;  // Among those of its stripe that are in use, or that are not.
  };
  struct Branch {
    std::atomic<Leaf*> leaves[node_size];
  };
  struct Region {
    std::uintptr_t number;
    Region* next;
    std::atomic<Branch*> branches[node_size];
  };
  struct Stripe;

  static std::size_t stripe_for(const void* address) {
    return stripe_of<stripe_count>(reinterpret_cast<const void*>(
        reinterpret_cast<std::uintptr_t>(address) / (spacing * leaf_size) * spacing));
  }
  static std::atomic<Region*>& chain_for(std::uintptr_t region) {
    return regions_[region / spacing % std::size(regions_)];
  }
  static Region& make_region(std::uintptr_t number);
  static Leaf* take_leaf(Stripe& stripe);

  static inline constinit std::atomic<Region*> regions_[64]{};
  static Stripe stripes_[stripe_count];
};

}  // namespace baton
