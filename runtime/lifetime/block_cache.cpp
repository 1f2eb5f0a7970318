#include "lifetime/block_cache.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/options.h"
#include "support/report.h"

namespace baton {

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

void free_uncached(void* memory, std::size_t size_class) {
  os::free_block(size_class == padded_size_class ? static_cast<void**>(memory)[-2] : memory);
}

void open_block_cache() {
  constexpr std::size_t bytes_per_class = std::size_t{32} * 1024;
  if (options.no_allocation_cache) return;
  for (std::size_t size_class = 1; size_class < padded_size_class; ++size_class) {
    this_thread.blocks.room[size_class] =
        static_cast<std::uint16_t>(bytes_per_class / ((size_class + 1) * grain));
  }
}

void close_block_cache() {
  for (FreeBlock* block : std::exchange(this_thread.blocks, {}).first) {
    while (block) os::free_block(std::exchange(block, block->next));
  }
}

}  // namespace baton
