// What an object's -dealloc has autoreleased of it must leave the pool before it is freed.
//
// Mostly that never enters the pool, because the count word is dying. This is for the other
// objects: those that count for themselves, and those that are sent -dealloc directly.
#pragma once

#include <algorithm>

#include "lifetime/pool.h"

namespace baton {

// Before an object that counts for itself is pushed.
inline void note_pooled_self_counting() {
  ThreadHeap& heap = *this_thread.heap;
  heap.has_pooled_self_counting = true;
  heap.indexed_objects = std::min(heap.indexed_objects, pooled_object_count());
}

// For an object that is being disposed of, whose word was not dying.
void withdraw_from_pools(id object, CountWord word);

// Once this thread's pools are empty for good.
void forget_pooled_self_counting();

}  // namespace baton
