// Memory for the runtime's own data. Running out of it is fatal, except inside with_spare_memory().
#pragma once

#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

namespace baton {

// Zeroed, and freed with std::free().
[[gnu::returns_nonnull]] void* allocate(std::size_t count, std::size_t size);
[[gnu::returns_nonnull]] void* reallocate(void* memory, std::size_t count, std::size_t size);

// Abandons `work`, by an exception, and gives false if memory runs out. It must run no user code,
// and leave shared data whole at each allocation.
bool with_spare_memory(void (*work)(void*), void* argument);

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

// Most names that differ do so at once, or after an underscore, which spares the call.
inline bool is_same_text(const char* first, const char* second) {
  if (first[0] != second[0]) return false;
  return first[0] == '\0' || (first[1] == second[1] && std::strcmp(first, second) == 0);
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
