// Thousands of classes that are each sent the same hundreds of inherited methods would each have a
// table of them. So once large tables have taken some memory, a class with a few dozen entries
// leaves further inherited methods in the caches of one ancestor, its lender.
//
// A search that fails in the class's own cache goes on in the lender's, unless the name may be one
// that the class, or one between the two, has a method of. Now and then a send that has gone that
// way is copied into the class's own cache, so those that are sent often soon cost no more.
#pragma once

#include "classes/class_state.h"
#include "dispatch/cache.h"

namespace baton {

struct CacheSharing {
  static constexpr std::uint32_t name_bits = BATON_SHARING_NAME_MASK + 1;

  Class lender;
  // Of sends through the lender; the next is copied once it is negative. Threads may lose counts.
  std::atomic<std::int32_t> countdown;
  // A bit for each name that the lender must not answer for, modulo their number. None is cleared.
  std::atomic<std::uint32_t> own_names[name_bits / 32];
  struct TablePages* pages;

  // Relaxed: a send that races with a change of methods may run the old one.
  bool excludes(NameId name) const {
    return own_names[name % name_bits / 32].load(std::memory_order_relaxed) >> name % 32 & 1;
  }
};

static_assert(offsetof(ClassState, sharing) == BATON_STATE_SHARING);
static_assert(offsetof(CacheSharing, lender) == BATON_SHARING_LENDER);
static_assert(offsetof(CacheSharing, countdown) == BATON_SHARING_COUNTDOWN);
static_assert(offsetof(CacheSharing, own_names) == BATON_SHARING_OWN_NAMES);
static_assert(selector_key::name_shift == BATON_KEY_NAME_SHIFT);

// The class whose caches may answer for `cls` about this key, or null. Needs no lock.
inline Class lender_for(Class cls, std::uintptr_t key) {
  // Acquire, paired with the release in start_sharing().
  const CacheSharing* sharing =
      cls->state ? cls->state->sharing.load(std::memory_order_acquire) : nullptr;
  return sharing && !sharing->excludes(selector_key::name(key)) ? sharing->lender : nullptr;
}

// For a send that has found its code in the lender's cache. A signal handler may call this.
void count_shared_send(Class cls, std::uintptr_t key);

// Locks: classes, for the rest.

// This leaves room for the class's own methods in a table that is not yet large.
inline constexpr std::uint32_t entries_before_sharing = 32;
// For a class that has so many: gives it a lender if the time has come.
void consider_sharing(Class cls);
// For a name whose method has changed or been added. True if the lender has now ceased to answer
// for it, and so for the others that have its bit.
bool stop_sharing_if_overridden(Class cls, NameId name);
// After any other change of methods or superclasses.
void refresh_sharing(Class cls);
// For a class that is about to be freed.
void end_sharing(Class cls);

}  // namespace baton
