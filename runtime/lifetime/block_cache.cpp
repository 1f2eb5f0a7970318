#include "lifetime/block_cache.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/options.h"
#include "support/report.h"

namespace baton {
namespace {

// Each size class starts with one grant of room. With the spare ones a thread keeps 512 KiB at
// most.
constexpr std::size_t grant_bytes = 8192;
constexpr std::uint16_t spare_grants = 64 - (padded_size_class - 1);

std::uint16_t blocks_in_grant(std::size_t size_class) {
  return static_cast<std::uint16_t>(grant_bytes / ((size_class + 1) * grain));
}

}  // namespace

void report_overwritten(const FreeBlock* block) {
  fatal("the memory of the freed object %p has been overwritten",
        static_cast<const void*>(&block->isa));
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
  if (size_class == 0 || cache.grants_left == 0) return os::free_block(memory);
  --cache.grants_left;
  cache.room[size_class] = blocks_in_grant(size_class);
  cache_block(memory, size_class);
}

void open_block_cache() {
  if (options.no_allocation_cache) return;
  BlockCache& cache = this_thread.blocks;
  for (std::size_t size_class = 1; size_class < padded_size_class; ++size_class) {
    cache.room[size_class] = blocks_in_grant(size_class);
  }
  cache.grants_left = spare_grants;
}

void close_block_cache() {
  for (FreeBlock* block : std::exchange(this_thread.blocks, {}).first) {
    while (block) os::free_block(std::exchange(block, block->next));
  }
}

}  // namespace baton
