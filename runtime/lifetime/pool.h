// Autorelease pools: per thread, a stack of objects on pages and a stack of frames that mark it.
//
// Foundation pops one token many times and expects the pool to stay usable. So a popped frame stays
// where it is, closed, until a pool around it is popped; a push onto a closed frame reopens it.
#pragma once

#include "abi/class.h"
#include "support/thread_state.h"

namespace baton {

struct PoolPage {
  static constexpr std::size_t capacity = 4096 / sizeof(id) - 4;

  PoolPage* below;
  PoolPage* spare;  // An empty page above, kept so that a pool at the edge does not thrash.
  std::size_t objects_below;
  id objects[capacity];
};

// Null if the thread has none.
inline PoolPage* top_page(const PoolState& pool) {
  if (!pool.page_begin) return nullptr;
  return reinterpret_cast<PoolPage*>(reinterpret_cast<char*>(pool.page_begin) -
                                     offsetof(PoolPage, objects));
}

// Makes room for one more object. False if Foundation keeps this thread's pools instead.
bool make_room_in_pool();

// Hands an object to the innermost of Foundation's pools.
void add_to_foundation_pool(id object);

std::size_t pooled_object_count();

// Visits each entry of this thread's pools, the newest first.
template <typename Visit>
void for_each_pool_entry(Visit visit) {
  const PoolState& pool = this_thread.pool;
  for (PoolPage* page = top_page(pool); page; page = page->below) {
    for (id* entry = page == top_page(pool) ? pool.top : std::end(page->objects);
         entry != page->objects;) {
      visit(--entry);
    }
  }
}

// Drains every pool of this thread and frees their memory.
void close_pools();

}  // namespace baton
