// What options.track_objects keeps: the objects, heap blocks and __block variables that are alive,
// and the threads that use them. One leaves before it is freed, so whoever has the lock may read
// them all.
#pragma once

#include "diagnostics/traces.h"
#include "platform/inspection.h"
#include "support/containers.h"
#include "support/thread_state.h"

namespace baton {

// A key that is no pointer, or every table and what is left of its old memory would seem to hold
// the object. It is its own inverse.
inline const void* disguised(const void* address) {
  return reinterpret_cast<const void*>(~reinterpret_cast<std::uintptr_t>(address));
}

// Packed, like the graph's nodes and edges, since there may be many millions.
struct LiveObject {
  std::uint64_t serial : 62;
  bool is_variable : 1;
  bool is_from_setup : 1;  // setup.h
  const Trace* birth;      // Null without options.record_allocations.
  std::uint32_t size;      // It saturates.
  std::uint32_t node;      // In the graph that is being made.
};

struct LiveThread {
  const ThreadState* state;
  os::ThreadPlace place;
};

struct LiveObjects {
  Map<const void*, LiveObject> objects;  // By their disguised addresses.
  // The same for the serials of the last graph's malloc blocks.
  Map<const void*, std::uint64_t> buffers;
  Vector<LiveThread> threads;
  std::uint64_t last_serial = 0;
};

// Locks: diagnostics.
LiveObjects& live_objects();

// Locks: any that comes before `diagnostics`, for both.
void add_live_object(const void* object, std::size_t size, bool is_variable);
// Gives its size, or 0 if it is unknown.
std::size_t remove_live_object(const void* object);

}  // namespace baton
