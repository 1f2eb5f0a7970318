// Objects are blocks of the C runtime's heap. Its free() cannot take an over-aligned block, and
// free_block() is not told the alignment, so every block comes from _aligned_malloc().
#include <malloc.h>

#include <algorithm>
#include <cstring>

#include "platform/os.h"

namespace baton::os {

void* allocate_block(std::size_t size, std::size_t alignment) {
  alignment = std::max(alignment, default_block_alignment);
  // Some C runtimes let the padded size wrap around.
  if (size > PTRDIFF_MAX) return nullptr;
  return _aligned_malloc(size, alignment);
}

void* allocate_zeroed_block(std::size_t size) {
  void* block = allocate_block(size, default_block_alignment);
  return block ? std::memset(block, 0, size) : nullptr;
}

void free_block(void* block) { _aligned_free(block); }

}  // namespace baton::os
