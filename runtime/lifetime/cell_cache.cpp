#include "lifetime/cell_cache.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "support/locks.h"
#include "support/options.h"
#include "support/report.h"

namespace baton {
namespace {

constexpr std::size_t batch_bytes = 2048;
constexpr std::size_t depot_bytes = std::size_t{400} * 1024;
constexpr std::size_t most_batches = depot_bytes / batch_bytes;

constexpr std::size_t cells_in_batch(std::size_t size_class) {
  return batch_bytes / ((size_class + 1) * cell_step);
}

// Locks: depot, except to peek at a count.
struct Shelf {
  std::atomic<std::size_t> count;
  FreeCell* batches[most_batches];
};
constinit Shelf shelves[size_class_count]{};
constinit std::size_t batches_in_depot = 0;

std::size_t length_of(const FreeCell* cell) {
  std::size_t length = 0;
  for (; cell; cell = cell->next) ++length;
  return length;
}

void free_cells(FreeCell* cell) {
  while (cell) os::free_memory(std::exchange(cell, cell->next));
}

FreeCell* take_from(Shelf& shelf) {
  BATON_ASSERT_HELD(locks.depot);
  const std::size_t count = shelf.count.load(std::memory_order_relaxed);
  if (count == 0) return nullptr;
  shelf.count.store(count - 1, std::memory_order_relaxed);
  --batches_in_depot;
  return std::exchange(shelf.batches[count - 1], nullptr);
}

// Returns a batch that there is no room for, or null. A full depot gives way from its fullest
// shelf, or sizes that are no longer used would keep it.
FreeCell* deposit(FreeCell* batch, std::size_t size_class) {
  const LockGuard guard(locks.depot, LockGuard::IfAvailable{});
  if (!guard) return batch;
  Shelf& shelf = shelves[size_class];
  const auto count_of = [](const Shelf& any) { return any.count.load(std::memory_order_relaxed); };
  FreeCell* displaced = nullptr;
  if (batches_in_depot == most_batches) {
    Shelf& fullest = *std::ranges::max_element(shelves, {}, count_of);
    if (&fullest == &shelf) return batch;
    displaced = take_from(fullest);
  }
  shelf.batches[count_of(shelf)] = batch;
  shelf.count.store(count_of(shelf) + 1, std::memory_order_relaxed);
  ++batches_in_depot;
  return displaced;
}

FreeCell* find_full_batch(std::size_t size_class) {
  ThreadHeap& heap = *this_thread.heap;
  if (heap.full_batches[size_class]) return std::exchange(heap.full_batches[size_class], nullptr);
  Shelf& shelf = shelves[size_class];
  if (shelf.count.load(std::memory_order_relaxed) == 0) return nullptr;
  const LockGuard guard(locks.depot, LockGuard::IfAvailable{});
  return guard ? take_from(shelf) : nullptr;
}

bool is_cache_open() {
  if (this_thread.phase == ThreadPhase::unattached) attach_thread();
  return this_thread.phase == ThreadPhase::running && !options.no_allocation_cache;
}

}  // namespace

void* take_cell(std::size_t size_class) {
  if (!this_thread.heap->cells[size_class].first) {
    FreeCell* batch = is_cache_open() ? find_full_batch(size_class) : nullptr;
    if (!batch)
      return os::allocate_memory(sizeof(CountWord) + size_class * cell_step, os::default_alignment);
    BATON_ASSERT(length_of(batch) == cells_in_batch(size_class));
    this_thread.heap->cells[size_class] = {batch, 0};
  }
  void* cell = fast::try_take_cell(size_class);
  if (!cell) {
    fatal("the memory of the freed object %p has been overwritten",
          static_cast<void*>(&this_thread.heap->cells[size_class].first->isa));
  }
  return cell;
}

// The memory's address lies two words before the count word. Foundation passes the count word to
// malloc_usable_size(), so the word between is what glibc takes for the size of a mapped block. Its
// versions take one or two words off that.
void* allocate_padded(std::size_t payload, std::size_t alignment) {
  constexpr std::size_t is_mapping = 2, flags = 7;
  const std::size_t stated_size = (payload + 3 * sizeof(void*) + flags) & ~flags;
  const std::size_t padding = std::max(alignment, 4 * sizeof(void*));
  void* memory = os::allocate_memory(padding + stated_size, alignment);
  if (!memory) return nullptr;
  std::memset(memory, 0, padding + stated_size);
  void** word = static_cast<void**>(memory) + padding / sizeof(void*) - 1;
  word[-2] = memory;
  word[-1] = reinterpret_cast<void*>(stated_size | is_mapping);
  return word;
}

void* start_of_memory(void* cell, std::size_t size_class) {
  return size_class == padded_size_class ? static_cast<void**>(cell)[-2] : cell;
}

void give_back_cell_slow(void* memory, std::size_t size_class) {
  if (size_class == 0 || size_class == padded_size_class || !is_cache_open()) {
    return os::free_memory(start_of_memory(memory, size_class));
  }
  ThreadHeap& heap = *this_thread.heap;
  CellList& list = heap.cells[size_class];
  BATON_ASSERT(length_of(list.first) + list.room == cells_in_batch(size_class));
  FreeCell* surplus = nullptr;
  if (list.room == 0) {
    surplus = std::exchange(heap.full_batches[size_class], list.first);
    list = {nullptr, cells_in_batch(size_class)};
  }
  fast::try_cache_cell(memory, size_class);
  if (surplus) free_cells(deposit(surplus, size_class));
}

void open_cell_cache() {
  if (options.no_allocation_cache) return;
  for (std::size_t size_class = 1; size_class < padded_size_class; ++size_class) {
    this_thread.heap->cells[size_class].room = cells_in_batch(size_class);
  }
}

void close_cell_cache() {
  ThreadHeap& heap = *this_thread.heap;
  for (CellList& list : heap.cells) free_cells(std::exchange(list, {}).first);
  for (FreeCell*& batch : heap.full_batches) free_cells(std::exchange(batch, nullptr));
}

}  // namespace baton
