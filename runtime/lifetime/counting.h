// Retain and release.
//
//   retain()                        release()
//     owner: plain store              owner: plain store
//     shared: one atomic add          shared: one atomic add
//     retain_slow()                   last: finish_last_release(), then deallocate()
//       message, or retain_word()     release_slow(): message, or release_word()
#pragma once

#include "classes/objects.h"
#include "lifetime/owner.h"

namespace baton {

// Each of these two does nothing and returns false unless the common case holds. A word that is
// read before the section is still current within it: a stranger would have had to revoke the tag.

[[gnu::always_inline]] inline bool owner_retain(CountWord& word, CountWord seen) {
  return try_as_owner([&](Tag tag) {
    if (!seen.owner_can_retain(tag)) [[unlikely]]
      return false;
    atomic_word::store_relaxed(word, seen.plus_one());
    return true;
  });
}

// Not for the last release.
[[gnu::always_inline]] inline bool owner_release(CountWord& word, CountWord seen) {
  return try_as_owner([&](Tag tag) {
    if (!seen.owner_can_release(tag)) [[unlikely]]
      return false;
    // Release, paired with the acquire in release_word(): the last reference may be a stranger's.
    atomic_word::store_release(word, seen.minus_one());
    return true;
  });
}

// The same two for an object in memory, of any class.
[[gnu::always_inline]] inline bool retain_as_owner(id object) {
  return isa_of(object)->has(class_flag::fast_counted) &&
         owner_retain(count_word(object), atomic_word::load_relaxed(count_word(object)));
}

[[gnu::always_inline]] inline bool release_as_owner(id object) {
  return isa_of(object)->has(class_flag::fast_counted) &&
         owner_release(count_word(object), atomic_word::load_relaxed(count_word(object)));
}

// Hides that a function returns its argument, or its callers would save that rather than tail-call.
[[gnu::always_inline]] inline id opaque(id object) {
  __asm__("" : "+r"(object));
  return object;
}

// These work on a count word in any form, without messages. `cls` may be null; it takes the blame
// for a revocation. Locks: any below `owners` may be held.

// False if the word is dying.
bool retain_word(const void* counted, Class cls);
// True if this was the last release, which leaves the word dying. The side tables know the thing
// counted as `identity`.
bool release_word(const void* counted, Class cls, const void* identity);
void mark_word(id object, CountWord::Mark mark);

// A retain that never waits, for callers that hold a weak record.
struct RetainAttempt {
  bool retained;
  Tag must_revoke;  // If nonzero, try again after revoke().
};
RetainAttempt attempt_retain(const void* counted);

id retain_slow(id object);
void release_slow(id object);
// Release for an object of a fast_counted class, once owner_release() has declined.
void release_counted(id object, CountWord seen);

[[gnu::always_inline]] inline id retain(id object) {
  if (!is_in_memory(object)) [[unlikely]]
    return object;
  if (!isa_of(object)->has(class_flag::fast_counted)) [[unlikely]]
    return retain_slow(object);
  CountWord& word = count_word(object);
  const CountWord seen = atomic_word::load_relaxed(word);
  if (owner_retain(word, seen)) [[likely]]
    return object;
  if (!seen.can_retain_shared()) [[unlikely]]
    return retain_slow(object);
  atomic_word::add_relaxed(word, CountWord::one);
  return object;
}

[[gnu::always_inline]] inline void release(id object) {
  if (!is_in_memory(object)) [[unlikely]]
    return;
  if (!isa_of(object)->has(class_flag::fast_counted)) [[unlikely]]
    return release_slow(object);
  CountWord& word = count_word(object);
  // Acquire, paired with the release that may have left this reference the only one.
  const CountWord seen = atomic_word::load_acquire(word);
  if (!owner_release(word, seen)) [[unlikely]]
    release_counted(object, seen);
}

}  // namespace baton
