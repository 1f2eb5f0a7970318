#include "lifetime/block_cache.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "lifetime/thread_life.h"
#include "support/locks.h"
#include "support/options.h"
#include "support/report.h"

namespace baton {
namespace {

// Each size class starts with one grant of room. With the spare ones that makes 512 KiB.
constexpr std::size_t grant_bytes = 8192;
constexpr std::uint16_t spare_grants = 64 - (padded_size_class - 1);

std::uint16_t blocks_in_grant(std::size_t size_class) {
  return static_cast<std::uint16_t>(grant_bytes / ((size_class + 1) * grain));
}

// Blocks that a thread with a full cache has left for any other, so that objects which are born on
// one and die on another need not pass through malloc. Locks: surplus; anyone may peek at `first`.
struct Surplus {
  std::atomic<FreeBlock*> first;
  std::uint16_t count;
};
constinit Surplus surpluses[size_class_count]{};
constexpr int grants_in_surplus = 3;

// For a full list.
void leave_surplus(BlockCache& cache, std::size_t size_class) {
  Surplus& surplus = surpluses[size_class];
  if (!cache.first[size_class] || surplus.first.load(std::memory_order_relaxed)) return;
  FreeBlock* last = cache.first[size_class];
  std::uint16_t count = 1;
  for (; last->next && count < grants_in_surplus * blocks_in_grant(size_class); ++count) {
    last = last->next;
  }
  const LockGuard guard(locks.surplus);
  if (surplus.first.load(std::memory_order_relaxed)) return;
  surplus.first.store(cache.first[size_class], std::memory_order_relaxed);
  surplus.count = count;
  cache.first[size_class] = std::exchange(last->next, nullptr);
  cache.count[size_class] -= count;
}

// For an empty list. False if it stays so.
bool take_surplus(BlockCache& cache, std::size_t size_class) {
  Surplus& surplus = surpluses[size_class];
  if (cache.limit[size_class] == 0 || !surplus.first.load(std::memory_order_relaxed)) return false;
  const LockGuard guard(locks.surplus);
  cache.first[size_class] = surplus.first.exchange(nullptr, std::memory_order_relaxed);
  cache.count[size_class] = std::exchange(surplus.count, std::uint16_t{0});
  return cache.first[size_class] != nullptr;
}

}  // namespace

void* take_block(std::size_t size_class) {
  BlockCache& cache = this_thread.blocks;
  if (!cache.first[size_class] && !take_surplus(cache, size_class)) {
    return os::allocate_block(sizeof(CountWord) + size_class * grain, os::default_block_alignment);
  }
  void* block = take_cached_block(size_class);
  if (!block) {
    fatal("the memory of the freed object %p has been overwritten",
          static_cast<void*>(&cache.first[size_class]->isa));
  }
  return block;
}

// The block's address lies two words before the count word. The word between stays zero, which
// glibc's malloc_usable_size() takes for a block of no size.
void* allocate_padded(std::size_t payload, std::size_t alignment) {
  const std::size_t padding = std::max(alignment, 4 * sizeof(void*));
  void* block = os::allocate_block(padding + payload, alignment);
  if (!block) return nullptr;
  std::memset(block, 0, padding + payload);
  void** word = static_cast<void**>(block) + padding / sizeof(void*) - 1;
  word[-2] = block;
  return word;
}

void give_back_block_slow(void* memory, std::size_t size_class) {
  BlockCache& cache = this_thread.blocks;
  if (size_class == padded_size_class) return os::free_block(static_cast<void**>(memory)[-2]);
  if (size_class == 0) return os::free_block(memory);
  if (this_thread.phase == ThreadPhase::unattached) {
    attach_thread();
  } else if (cache.grants_left > 0) {
    --cache.grants_left;
    cache.limit[size_class] += blocks_in_grant(size_class);
  } else {
    leave_surplus(cache, size_class);
  }
  if (!cache_block(memory, size_class)) os::free_block(memory);
}

void open_block_cache() {
  if (options.no_allocation_cache) return;
  BlockCache& cache = this_thread.blocks;
  for (std::size_t size_class = 1; size_class < padded_size_class; ++size_class) {
    cache.limit[size_class] = blocks_in_grant(size_class);
  }
  cache.grants_left = spare_grants;
}

void close_block_cache() {
  for (FreeBlock* block : std::exchange(this_thread.blocks, {}).first) {
    while (block) os::free_block(std::exchange(block, block->next));
  }
}

}  // namespace baton
