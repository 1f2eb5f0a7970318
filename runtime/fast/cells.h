// This thread's lists of free cells. lifetime/cell_cache.h explains them.
#pragma once

#include "fast/objects.h"

namespace baton::fast {

// Keeps the compiler from turning a loop of a few stores into a call, or unrolling it.
BATON_FAST void keep_loop() { __asm__ volatile("" ::: "memory"); }

// Also null for a cell that has been overwritten, which take_cell() reports.
BATON_FAST void* try_take_cell(std::size_t size_class) {
  layout::CellList& list = host::cells()[size_class];
  layout::FreeCell* cell = list.first;
  if (!cell || !cell->word.is_freed()) [[unlikely]]
    return nullptr;
  list.first = cell->next;
  ++list.room;
  return cell;
}

BATON_FAST bool try_cache_cell(void* memory, std::size_t size_class) {
  layout::CellList& list = host::cells()[size_class];
  if (list.room == 0) [[unlikely]]
    return false;
  --list.room;
  auto* cell = static_cast<layout::FreeCell*>(memory);
  cell->word = CountWord::freed();
  cell->next = list.first;
  list.first = cell;
  return true;
}

}  // namespace baton::fast
