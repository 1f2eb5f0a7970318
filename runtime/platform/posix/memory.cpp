// Objects are plain malloc blocks: Foundation asks malloc_usable_size() about them.
#include <cstdlib>

#include "platform/os.h"

namespace baton::os {

void* allocate_block(std::size_t size, std::size_t alignment) {
  if (alignment <= default_block_alignment) return std::malloc(size);
  void* block = nullptr;
  return posix_memalign(&block, alignment, size) == 0 ? block : nullptr;
}

void* allocate_zeroed_block(std::size_t size) { return std::calloc(1, size); }

void free_block(void* block) { std::free(block); }

}  // namespace baton::os
