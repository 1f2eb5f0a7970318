// Sending +initialize.
#pragma once

#include "abi/class.h"
#include "support/options.h"

namespace baton {

// May block, run +initialize or throw. Locks: none held.
void initialize_slow(Class cls);

// Afterwards the class is ready, or this thread is inside a +initialize that it waits on.
// `cls` may be a class, a metaclass or a hidden class.
inline void ensure_initialized(Class cls) {
  // Acquire, paired with the release in mark_ready(): all that +initialize wrote is visible.
  if (!(cls->flags.load(std::memory_order_acquire) & class_flag::ready)) [[unlikely]]
    initialize_slow(cls);
}

// Rises whenever a +initialize ends. Waiters sleep on it.
inline constinit std::atomic<std::uint32_t> finished_initializations{0};

// Tells a race checker that this thread has seen what every finished +initialize wrote.
inline void acquire_initializations() { announce_acquire(&finished_initializations); }

// In the child of a fork, where the threads that were running +initialize no longer exist.
void abandon_foreign_initializations();

}  // namespace baton
