// Autorelease pools: per thread, a stack of objects on pages and a stack of frames that mark it.
//
// Foundation pops one token many times and expects the pool to stay usable. So a popped frame stays
// where it is, closed, until a pool around it is popped. A push onto a closed frame reopens it with
// the next token of its range, for a pool that lies within those of the earlier tokens.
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

inline std::size_t pooled_object_count() {
  const PoolState& pool = this_thread.pool;
  const PoolPage* page = top_page(pool);
  return page ? page->objects_below + static_cast<std::size_t>(pool.top - pool.page_begin) : 0;
}

// Visits each entry of this thread's pools, the newest first. One that was withdrawn is nil.
template <typename Visit>
void for_each_pool_entry(Visit visit, std::size_t most = SIZE_MAX) {
  const PoolState& pool = this_thread.pool;
  for (PoolPage* page = top_page(pool); page && most != 0; page = page->below) {
    for (id* entry = page == top_page(pool) ? pool.top : std::end(page->objects);
         entry != page->objects && most != 0; --most) {
      visit(--entry);
    }
  }
}

// Drains every pool of this thread and frees their memory.
void close_pools();

}  // namespace baton
