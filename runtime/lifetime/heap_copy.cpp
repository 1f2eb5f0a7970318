#include "lifetime/heap_copy.h"

#include "support/options.h"

namespace baton {

void* allocate_copy(const void* original, std::size_t size, Tag owner) {
  const std::size_t alignment = alignment_for_copy(original, size);
  const std::size_t payload = payload_for_copy(size, alignment);
  const bool cached = payload <= largest_cached_payload && !options.no_allocation_cache;
  const std::size_t size_class = cached ? size_class_for(payload) : 0;
  void* memory =
      cached ? take_cell(size_class) : os::allocate_memory(alignment + size, os::default_alignment);
  return memory ? place_copy(memory, alignment, CountWord::fresh(owner, size_class)) : nullptr;
}

}  // namespace baton
