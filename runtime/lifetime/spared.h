// What becomes of objects whose owner cannot be revoked for certain, because a sandbox has taken
// the barrier away and the owner keeps running without entering the runtime.
//
// Such an owner is *in doubt*: one store of a sequence that it began earlier may yet land, at any
// time. So a stranger pins the word, which leaks the object, and also notes it here, in case that
// store undoes the pinning. No word is biased after the loss, so the leak has a bound.
#pragma once

#include <atomic>

#include "fast/objects.h"
#include "support/locks.h"

namespace baton {

// A filter, which may err towards yes. Sequentially consistent: it is set before the word is
// pinned, and so is seen by whoever sees what has overwritten that.
inline std::atomic<bool>& spared_filter_for(const void* counted) {
  constexpr std::size_t size = 65536;
  static constinit std::atomic<bool> filter[size];
  return filter[stripe_of<size>(counted)];
}

inline void note_spared(const void* counted) { spared_filter_for(counted).store(true); }

inline bool may_be_spared(const void* counted) {
  return fast::host::is_barrier_lost() && spared_filter_for(counted).load();
}

}  // namespace baton
