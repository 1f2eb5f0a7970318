#include "lifetime/block_cache.h"

#include <utility>

#include "support/options.h"
#include "support/report.h"

namespace baton {

void report_overwritten(const FreeBlock* block) {
  fatal("the memory of the freed object %p has been overwritten",
        static_cast<const void*>(&block->isa));
}

void open_block_cache() {
  constexpr std::size_t bytes_per_class = std::size_t{32} * 1024;
  if (options.no_allocation_cache) return;
  for (std::size_t size_class = 1; size_class < size_class_count; ++size_class) {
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
