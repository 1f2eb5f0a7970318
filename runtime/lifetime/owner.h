// Owner tags: a thread's right to update count words with plain stores, and its revocation.
//
// The owner compares a word with its tag and changes it in one restartable sequence. A stranger
// clears the owner's tag and issues a process barrier. That abandons a sequence that has read the
// old tag, as preemption and signals do, so the stranger has nobody to wait for. A revoked tag is
// never issued again, and words that bear it can be taken over with a compare-and-swap and no
// further barrier. tests/model/ checks this.
//
// Nothing here takes a lock, so all of it may run in a signal handler.
#pragma once

#include "abi/class.h"
#include "lifetime/count_word.h"

namespace baton {

// For cpu::Sequences. Set at start-up, before any class or weak record lets a sequence run.
inline constinit std::ptrdiff_t sequence_offset = 0;

[[gnu::always_inline]] inline std::ptrdiff_t tag_offset() {
  return cpu::Sequences::offset_of(&this_thread.tag);
}

// Each of these does nothing and gives false unless this thread owns the word, the usual case
// holds, and nothing interrupts it.
[[gnu::always_inline]] inline bool owner_retain(CountWord& word) {
  return word.retain_as(tag_offset(), sequence_offset);
}

// Not for the last release.
[[gnu::always_inline]] inline bool owner_release(CountWord& word) {
  return word.release_as(tag_offset(), sequence_offset);
}

[[gnu::always_inline]] inline bool owner_release_last(CountWord& word) {
  return word.release_last_as(tag_offset(), sequence_offset);
}

// Retains and gives the object in `place`, if this thread owns both that and `guard`. Otherwise
// null.
[[gnu::always_inline]] inline id owner_retain_through(const CountWord& guard, const void* place) {
  return static_cast<id>(
      guard.retain_through_as<offsetof(objc_class, flags), class_flag::fast_loaded>(
          place, tag_offset(), sequence_offset));
}

[[gnu::always_inline]] inline bool owner_exchange(const CountWord& guard, id& place, id& value) {
  return guard.exchange_as(place, value, tag_offset(), sequence_offset);
}

inline Tag present_tag() { return this_thread.tag.load(std::memory_order_relaxed); }

// The owner for a new instance of a class: 0 if it is to be shared from the start, and no_tag if
// birth_tag() must be asked.
inline Tag quick_birth_tag(std::uintptr_t class_flags) {
  return !cpu::Sequences::exist || (class_flags & class_flag::born_shared) ? 0 : present_tag();
}

[[gnu::cold]] Tag birth_tag_slow();

// The tag for something that this thread is making, or 0 if that is to be shared from the start.
inline Tag birth_tag(std::uintptr_t class_flags = 0) {
  const Tag tag = quick_birth_tag(class_flags);
  return tag != no_tag ? tag : birth_tag_slow();
}

// Makes sure that nobody updates words under `tag` any more, and gives the tag that such a word is
// to have instead: this thread's, if the old one was its own, or else 0. `culprit`, if any, is the
// class of the object that has changed threads.
Tag revoke(Tag tag, Class culprit);

void start_owners();
// Gives up this thread's tag for good.
void retire_this_owner();
// In the child of a fork.
void retire_other_owners();

}  // namespace baton
