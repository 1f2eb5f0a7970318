// Objects are plain malloc blocks: Foundation asks malloc_usable_size() about them.
#include <cstdlib>

#include "platform/port.h"

namespace baton::os {

void* allocate_memory(std::size_t size, std::size_t alignment) {
  if (alignment <= default_alignment) return std::malloc(size);
  void* memory = nullptr;
  return posix_memalign(&memory, alignment, size) == 0 ? memory : nullptr;
}

void* allocate_zeroed_memory(std::size_t size) { return std::calloc(1, size); }

void free_memory(void* memory) { std::free(memory); }

}  // namespace baton::os
