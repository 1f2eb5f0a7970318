// A bounded, per-thread cache of small malloc blocks, kept by size class.
#pragma once

#include <cstddef>

#include "abi/class.h"
#include "lifetime/count_word.h"
#include "platform/os.h"

namespace baton {

// A block of class n holds a count word and n grains. Class 0 is for blocks that are not cached.
inline constexpr std::size_t grain = 16;
// Not cached either: the count word is not the start of the block (see allocate_padded()).
inline constexpr std::size_t padded_size_class = size_class_count - 1;
inline constexpr std::size_t largest_cached_payload = (padded_size_class - 1) * grain;

constexpr std::size_t size_class_for(std::size_t payload) { return (payload + grain - 1) / grain; }

// Keeps the compiler from turning a loop of a few stores into a call, or unrolling it.
[[gnu::always_inline]] inline void keep_loop() { __asm__ volatile("" ::: "memory"); }

// The count word and the class stay in place, so that a late retain or release can be reported.
struct FreeBlock {
  CountWord word;
  Class isa;
  FreeBlock* next;
};

// A block of that class from the cache, or null. take_block() reports one that was overwritten.
[[gnu::always_inline]] inline void* take_cached_block(std::size_t size_class) {
  BlockCache& cache = this_thread.blocks;
  FreeBlock* block = cache.first[size_class];
  if (!block || !block->word.is_freed()) [[unlikely]]
    return nullptr;
  cache.first[size_class] = block->next;
  --cache.count[size_class];
  return block;
}

// From the cache, from another thread's surplus, or from malloc. Null if memory has run out.
void* take_block(std::size_t size_class);

// Zeroed memory for a count word and `payload` bytes, the latter aligned. Null if there is none.
void* allocate_padded(std::size_t payload, std::size_t alignment);
// Finds more room for the block, or frees it.
void give_back_block_slow(void* memory, std::size_t size_class);

// False if there is no room.
[[gnu::always_inline]] inline bool cache_block(void* memory, std::size_t size_class) {
  BlockCache& cache = this_thread.blocks;
  if (cache.count[size_class] >= cache.limit[size_class]) [[unlikely]]
    return false;
  ++cache.count[size_class];
  auto* block = static_cast<FreeBlock*>(memory);
  block->word = CountWord::freed();
  block->next = cache.first[size_class];
  cache.first[size_class] = block;
  return true;
}

[[gnu::always_inline]] inline void give_back_block(void* memory, std::size_t size_class) {
  if (!cache_block(memory, size_class)) give_back_block_slow(memory, size_class);
}

void open_block_cache();
// Frees the cached blocks; later ones go straight to free().
void close_block_cache();

}  // namespace baton
