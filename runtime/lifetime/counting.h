// Retain and release.
//
//   retain()                        release()
//     owner: plain store              owner: plain store
//     shared: one atomic add          shared: one atomic add
//     retain_slow()                   last: release_counted(), then deallocate()
//       message, or retain_word()     release_slow(): message, or release_word()
#pragma once

#include "classes/objects.h"
#include "lifetime/owner.h"

// This must be expanded in the exported function itself.
#define BATON_RETURN_ADDRESS() static_cast<const std::uint8_t*>(__builtin_return_address(0))

namespace baton {

using Code = const std::uint8_t*;

// The owner's updates for an object in memory, of any class. False if they do nothing.
[[gnu::always_inline]] inline bool retain_as_owner(id object) {
  return isa_of(object)->has(class_flag::fast_counted) && owner_retain(count_word(object));
}

[[gnu::always_inline]] inline bool release_as_owner(id object) {
  return isa_of(object)->has(class_flag::fast_counted) && owner_release(count_word(object));
}

// The caller has a reference, so the word cannot be dying by the time of the addition.
[[gnu::always_inline]] inline bool retain_if_shared(CountWord& word) {
  if (!atomic_word::load_relaxed(word).can_retain_shared()) [[unlikely]]
    return false;
  atomic_word::add_relaxed(word, CountWord::one);
  return true;
}

// Hides that a function returns its argument, or its callers would save that rather than tail-call.
[[gnu::always_inline]] inline id opaque(id object) {
  __asm__("" : "+r"(object));
  return object;
}

// These work on a count word in any form, without messages. `cls` may be null; it takes the blame
// for a revocation. They take no lock, and wait for nobody.

// False if the word is dying.
bool retain_word(const void* counted, Class cls);
// True if this was the last release, which leaves the word dying.
bool release_word(const void* counted, Class cls);
void mark_word(id object, CountWord::Mark mark);
// Makes sure that no other thread uses the object's atomic properties as their owner, now or later.
void end_others_ownership(id object);
// The same for this thread, once no other does, and for an object with a plain word.
void end_own_ownership(id object);

// `caller` is the code that gets the result, or null if that is the runtime's own.
id retain_slow(id object, Code caller);
void release_slow(id object);
// Release for an object of a fast_counted class, once owner_release() has declined.
void release_counted(id object);
// The rest of a last release, once the word is dying.
void finish_release(id object);

[[gnu::always_inline]] inline id retain(id object, Code caller = nullptr) {
  if (!is_in_memory(object)) [[unlikely]]
    return object;
  if (!isa_of(object)->has(class_flag::fast_counted)) [[unlikely]]
    return retain_slow(object, caller);
  if (owner_retain(count_word(object))) [[likely]]
    return object;
  return retain_if_shared(count_word(object)) ? object : retain_slow(object, nullptr);
}

[[gnu::always_inline]] inline void release(id object) {
  if (!is_in_memory(object)) [[unlikely]]
    return;
  if (!isa_of(object)->has(class_flag::fast_counted)) [[unlikely]]
    return release_slow(object);
  if (!owner_release(count_word(object))) [[unlikely]]
    release_counted(object);
}

}  // namespace baton
