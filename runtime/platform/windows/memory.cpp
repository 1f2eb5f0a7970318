// Objects are blocks of the C runtime's heap. Its free() cannot take an over-aligned block, and
// free_memory() is not told the alignment, so every block comes from _aligned_malloc().
#include <malloc.h>

#include <algorithm>
#include <cstring>

#include "platform/port.h"

namespace baton::os {

void* allocate_memory(std::size_t size, std::size_t alignment) {
  alignment = std::max(alignment, default_alignment);
  // Some C runtimes let the padded size wrap around.
  if (size > PTRDIFF_MAX) return nullptr;
  return _aligned_malloc(size, alignment);
}

void* allocate_zeroed_memory(std::size_t size) {
  void* memory = allocate_memory(size, default_alignment);
  return memory ? std::memset(memory, 0, size) : nullptr;
}

void free_memory(void* memory) { _aligned_free(memory); }

}  // namespace baton::os
