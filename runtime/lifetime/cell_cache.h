// Cells, the malloc blocks that small objects live in, and the caches of free ones.
//
// A cell of size class n holds a count word and n steps. For each size class a thread keeps a list
// that it takes from and gives to, and at most one full batch. Further batches go to a depot that
// all threads share, so a thread that sleeps keeps little from the others.
#pragma once

#include <cstddef>

#include "abi/class.h"
#include "fast/cells.h"
#include "platform/os.h"

namespace baton {

// Size class 0 is for memory that is not cached.
inline constexpr std::size_t cell_step = layout::cell_step;
// Not cached either: the count word is not the start of the memory (see allocate_padded()).
inline constexpr std::size_t padded_size_class = size_class_count - 1;
inline constexpr std::size_t largest_cached_payload = (padded_size_class - 1) * cell_step;

constexpr std::size_t size_class_for(std::size_t payload) {
  return (payload + cell_step - 1) / cell_step;
}

// From any cache, or from malloc. Null if memory has run out.
void* take_cell(std::size_t size_class);

// Zeroed memory for a count word and `payload` bytes, the latter aligned. Null if there is none.
void* allocate_padded(std::size_t payload, std::size_t alignment);
// What to pass to os::free_memory() for a cell, or for what allocate_padded() gave.
void* start_of_memory(void* cell, std::size_t size_class);

// Makes room for the cell, or frees it.
void give_back_cell_slow(void* memory, std::size_t size_class);

[[gnu::always_inline]] inline void give_back_cell(void* memory, std::size_t size_class) {
  if (!fast::try_cache_cell(memory, size_class)) give_back_cell_slow(memory, size_class);
}

void open_cell_cache();
// Frees this thread's cells; later ones go straight to free().
void close_cell_cache();

}  // namespace baton
