// Retain and release. fast/counting.h has their usual cases.
#pragma once

#include "classes/objects.h"
#include "lifetime/owner.h"

namespace baton {

using Code = const std::uint8_t*;
using fast::opaque;

// These work on a count word in any form, without messages. `cls` may be null; it takes the blame
// for a revocation. They take no lock, and wait for nobody.

// False if the word is dying.
bool retain_word(const void* counted, Class cls);
// The same for a caller that has no reference, and no weak one either.
bool try_retain_word(const void* counted, Class cls);
// True if this was the last release, which leaves the word dying.
bool release_word(const void* counted, Class cls);
void mark_word(id object, CountWord::Mark mark);
// Whether the last release of an object that is not is_uncounted() is known to have been made.
bool has_dying_word(id object);
// Makes sure that no other thread uses the object's atomic properties as their owner, now or later.
void end_others_ownership(id object);
// Whether that has failed, so that a sequence may yet read or replace one of them (spared.h).
bool is_ownership_in_doubt(id object);
// Ends this thread's ownership, once no other has any, and for an object with a plain word.
void end_own_ownership(id object);

// For an object in memory. `caller` is the code that gets the result, or null if that is the
// runtime's own.
id retain_slow(id object, Code caller);
void release_slow(id object);

[[gnu::always_inline]] inline id retain(id object, Code caller = nullptr) {
  if (fast::try_retain(object)) [[likely]]
    return object;
  return retain_slow(object, caller);
}

[[gnu::always_inline]] inline void release(id object) { fast::release<release_slow>(object); }

}  // namespace baton
