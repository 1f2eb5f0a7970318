// Memory for the runtime's own data. Running out of it is fatal.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

namespace baton {

// Zeroed, and freed with std::free().
[[gnu::returns_nonnull]] void* allocate(std::size_t count, std::size_t size);
[[gnu::returns_nonnull]] void* reallocate(void* memory, std::size_t count, std::size_t size);

template <typename T>
T* allocate_array(std::size_t count) {
  return static_cast<T*>(allocate(count, sizeof(T)));
}

template <typename T, typename... Arguments>
T* create(Arguments&&... arguments) {
  return new (allocate(1, sizeof(T))) T{std::forward<Arguments>(arguments)...};
}

template <typename T>
void destroy(T* object) {
  if (!object) return;
  object->~T();
  std::free(object);
}

// Null for null.
char* copy_string(const char* text);

// Zeroed memory that is never freed, packed tightly. The user of an arena supplies the lock.
class Arena {
 public:
  void* allocate(std::size_t size, std::size_t alignment);
  const char* copy_string(const char* text);

 private:
  struct Chunk {
    Chunk* previous;  // Keeps every chunk reachable, for leak checkers.
  };
  Chunk* chunk_ = nullptr;
  void* next_ = nullptr;
  std::size_t room_ = 0;
  std::size_t chunk_size_ = 0;
};

}  // namespace baton
