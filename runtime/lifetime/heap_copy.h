// The heap copy of a block or a __block variable. It gets a count word, as an object does:
//
//   | padding | distance to the start of the cell | count word | the copy |
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "lifetime/cell_cache.h"
#include "support/scope_exit.h"

namespace baton {

inline std::size_t& distance_to_start(void* copy) { return static_cast<std::size_t*>(copy)[-2]; }

// The ABI does not record the captures' alignment. But the original has it, and a capture that
// needs n bytes of it starts at least n bytes in.
inline std::size_t alignment_for_copy(const void* original, std::size_t size) {
  const auto address = reinterpret_cast<std::uintptr_t>(original);
  return std::max(std::min<std::size_t>(address & -address, std::bit_floor(size - 1)),
                  os::default_alignment);
}

// What a copy needs after the first word of its cell.
constexpr std::size_t payload_for_copy(std::size_t size, std::size_t alignment) {
  return alignment - sizeof(CountWord) + size;
}

// Writes the two words before the copy, and returns where that goes.
inline char* place_copy(void* memory, std::size_t alignment, CountWord word) {
  const std::size_t distance =
      alignment - (reinterpret_cast<std::uintptr_t>(memory) & (alignment - 1));
  char* copy = static_cast<char*>(memory) + distance;
  distance_to_start(copy) = distance;
  count_word(copy) = word;
  return copy;
}

// Room for a copy, with a count of one. Null if memory has run out.
void* allocate_copy(const void* original, std::size_t size, Tag owner);

inline void* start_of_copy(void* copy) {
  return static_cast<char*>(copy) - distance_to_start(copy);
}

[[gnu::always_inline]] inline void free_copy(void* copy) {
  const std::size_t size_class = std::exchange(count_word(copy), CountWord::freed()).size_class();
  give_back_cell(start_of_copy(copy), size_class);
}

// Runs a copy helper, and frees the copy if a C++ constructor throws from it.
template <typename Fill>
[[gnu::always_inline]] inline void fill_copy(void* copy, Fill fill) {
  const ScopeExit undo([&copy] {
    if (copy) free_copy(copy);
  });
  fill();
  copy = nullptr;
}

}  // namespace baton
