// The replaceable allocation functions for over-aligned types.
#include <malloc.h>

#include <new>

void* operator new(std::size_t size, std::align_val_t alignment) {
  void* memory = _aligned_malloc(size ? size : 1, static_cast<std::size_t>(alignment));
  if (!memory) std::__throw_bad_alloc();
  return memory;
}

void operator delete(void* memory, std::align_val_t) noexcept { _aligned_free(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  _aligned_free(memory);
}
