// All that the runtime keeps for one thread. Only that thread touches it, unless a field says so.
//
// Static thread-local storage is scarce in a library that dlopen() loads. So it holds only what the
// fast paths read, and the rest is on the heap.
#pragma once

#include <objc/slot.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "abi/fast_layout.h"
#include "platform/thread_local.h"
#include "support/seams.h"

namespace baton {

using layout::CellList;
using layout::FreeCell;
using layout::PoolFrame;
using layout::PoolState;
struct WeakRecord;

// lifetime/cell_cache.h
inline constexpr std::size_t size_class_count = 16;

// diagnostics/autoreleases.cpp
struct WatchedAutorelease {
  const void* caller;  // Null unless the top entry of the pool is one that a claim may still take.
  std::size_t entry_count;
  const void* trace_without_pool;
  bool is_return;
};

// The innermost -release that the runtime has sent, and the size of the pools at that time.
struct ReleaseInProgress {
  id object;
  std::size_t pooled_objects;
};

// Starts as zeros.
struct ThreadHeap {
  // lifetime/cell_cache.h
  CellList cells[size_class_count];
  FreeCell* full_batches[size_class_count];

  // lifetime/pool.h
  PoolFrame* frames_begin;
  PoolFrame* frames_end;
  std::uintptr_t first_token;
  std::uintptr_t last_token;
  bool has_reused_tokens;  // They have gone all the way round.
  Class foundation_pools;  // Set if that class keeps this thread's pools.

  // lifetime/withdrawal.h
  bool has_pooled_self_counting;
  struct PoolIndex* pool_index;
  std::size_t indexed_objects;  // The oldest entries, of which the index knows.

  // lifetime/weak_record.cpp
  WeakRecord* first_unused_record;
  WeakRecord* last_unused_record;
  std::size_t unused_record_count;

  // lifetime/counting.cpp
  id in_counting_override;
  ReleaseInProgress release;

  // dispatch/autorelease_wrappers.cpp
  IMP autorelease_code;

  // lifetime/uncounted.cpp
  id block_in_retain_override;

  // classes/class_table.cpp
  const struct MissingClass* missing_class;

  // dispatch/resolvers.h
  const class Resolving* resolving;

  // dispatch/slots.cpp
  struct TemporarySlots* temporary_slots;

  // diagnostics/setup.cpp
  unsigned setup_depth;
  Class class_of_new_defaults;

  // diagnostics/autoreleases.cpp
  WatchedAutorelease unsettled;
  // The pool's size while its top entry is a plain autorelease that may yet prove to be a return.
  std::size_t doubtful_entry_count;
  bool asking_foundation;
};

// What a thread has until it needs its own. It turns every fast path away.
inline constexpr ThreadHeap no_thread_heap{};

enum class ThreadPhase : std::uint8_t { unattached, running, exiting };

struct ThreadState {
  // lifetime/owner.h; cleared by a thread that revokes it.
  std::atomic<std::uintptr_t> tag{no_tag};
  ThreadHeap* heap = const_cast<ThreadHeap*>(&no_thread_heap);
  PoolState pool;
  id retained_too_late = nullptr;  // The last dying object that was asked to retain.
  void* in_cxx_handler = nullptr;  // exceptions/catch.h
  std::uintptr_t unused_word = 0;  // Stands in for the system's, where that cannot restart code.
  std::uint16_t seat = 0;          // lifetime/owner.h; 0 until the first tag.
  ThreadPhase phase = ThreadPhase::unattached;
  bool in_uncaught_handler = false;
  bool is_forking = false;
  bool may_hold_monitors = false;        // language/monitors.cpp
  bool survives_lack_of_memory = false;  // support/memory.h

  bool has_heap() const { return heap != &no_thread_heap; }
};

// docs/limits.md promises this, and checked builds add a word.
static_assert(sizeof(ThreadState) <= 120);

BATON_THREAD_LOCAL inline ThreadState this_thread;

// In the child of a fork. An early fork handler may have started the thread that asks.
inline bool has_survived_fork(const ThreadState* thread) {
  return thread && (this_thread.is_forking ? thread == &this_thread : thread->is_forking);
}

// For writing. Without a heap there is no going on, so this aborts if memory has run out.
inline ThreadHeap& thread_heap() {
  if (!this_thread.has_heap()) [[unlikely]]
    attach_thread();
  return *this_thread.heap;
}

}  // namespace baton
